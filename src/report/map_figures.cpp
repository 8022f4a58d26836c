// The heat maps: groups by classes, and groups by groups.
#include <fmt/format.h>

#include <algorithm>

#include "report/figures.hpp"
#include "report/heat_map.hpp"
#include "report/tabulate.hpp"

namespace modalfront::report {
namespace {

std::string describe(const StudyResult& study, const GroupResult& cell) {
  const Figures& mean = cell.mean;
  return fmt::format(
      "{} for {}: {} {}; per run {}, noise floor {}; q {}; test error alone {}, without {}, best "
      "mix {}",
      cell.group, cell.class_name, study.score_name(), display(estimate(mean.score, cell.sd.score)),
      rounded(mean.run_score), rounded(mean.null_score), display(probability(cell.test.q)),
      rounded(mean.alone_error), rounded(mean.without_error), rounded(mean.chosen_error));
}

/// A tile for each of a study's cells. That of a group with no sign of information stays grey.
HeatMap map_cells(const Analysis& analysis, const StudyResult& study,
                  const std::function<Tile(const GroupResult&)>& make) {
  HeatMap map{study.targets, study.class_names()};
  for (std::size_t g = 0; g < study.targets.size(); ++g) {
    for (std::size_t c = 0; c < study.classes.size(); ++c) {
      const GroupResult& cell = study.classes[c].groups[g];
      Tile tile = cell.whole() ? make(cell) : Tile{"–", "unfinished", 0};
      if (cell.lacks_evidence()) tile.shade = unknown;
      tile.tip = describe(study, cell);
      tile.pick = fmt::format("{} {} {}", &study - analysis.studies.data(), c, g);
      map.tiles.push_back(std::move(tile));
    }
  }
  return map;
}

/// Scales shades that are differences to the largest of them, but lets no small one look strong.
void scale_differences(HeatMap& map, std::string title) {
  double reach = 0.1;
  for (const Tile& tile : map.tiles) {
    if (known(tile.shade)) reach = std::max(reach, std::ceil(std::abs(tile.shade) * 20) / 20);
  }
  for (Tile& tile : map.tiles) tile.shade /= reach;
  map.scale = std::move(title);
  map.least_shade = -1;
  map.low = "−" + rounded(reach, 2);
  map.high = "+" + rounded(reach, 2);
}

std::string grey_note(const Analysis& analysis) {
  if (analysis.tests.empty()) return "The permutation test was turned off.";
  if (!known(analysis.tests.front().q)) return "The permutation tests are unfinished.";
  return fmt::format("Grey: no evidence of information (q > {}).", significance);
}

}  // namespace

std::string error_map(const Analysis& analysis, const StudyResult& study) {
  HeatMap map = map_cells(analysis, study, [&](const GroupResult& cell) -> Tile {
    const double error = cell.mean.pure_error;
    const double mix = cell.mean.chosen_error;
    return {rounded(error), "mix " + rounded(mix),
            study.is_importance() ? std::max(0.0, 1 - 2 * error) : error - mix};
  });
  if (study.is_importance()) {
    map.scale = "Error alone";
    map.low = study.is_balanced() ? "0.5 (guessing)" : "0.5 or more";
    map.high = "0";
  } else {
    scale_differences(map, "Rise over the mix");
  }
  Svg svg(
      study.is_importance() ? "Test error of each group alone" : "Test error without each group",
      analysis.design.generated);
  const Spot corner = draw_heat_map(svg, map);
  return svg.finish(
      corner, "Mix: the subset of any groups that did best on validation. " + grey_note(analysis));
}

std::string score_map(const Analysis& analysis, const StudyResult& study) {
  const bool floors = analysis.search.null_runs > 0;
  HeatMap map = map_cells(analysis, study, [&](const GroupResult& cell) -> Tile {
    const double excess = cell.mean.run_score - cell.mean.null_score;
    return {rounded(cell.mean.run_score),
            floors ? "floor " + rounded(cell.mean.null_score) : "no floor",
            !known(excess)          ? 0
            : study.is_importance() ? excess
                                    : -excess};
  });
  if (floors) scale_differences(map, study.is_importance() ? "Above the floor" : "Below the floor");
  Svg svg(fmt::format("{} per run{}", study.is_importance() ? "Importance" : "Redundancy",
                      floors ? ", and its floor" : ""),
          analysis.design.generated);
  const Spot corner = draw_heat_map(svg, map);
  return svg.finish(corner, (floors ? "Noise floor: what the group scores when shuffled. "
                                    : "Noise floors were turned off, and noise can score well. ") +
                                grey_note(analysis));
}

std::string wilcoxon_map(const Analysis& analysis, const Family& family) {
  if (family.comparisons.empty() || !known(family.comparisons.front().p_holm)) return {};
  const StudyResult& study = *family.study;
  HeatMap map{study.targets, study.targets};
  for (const Comparison& test : family.comparisons) {
    if (map.tiles.size() % (map.rows.size() + 1) == 0) map.tiles.emplace_back();  // The diagonal.
    const std::string holm = display(probability(test.p_holm));
    map.tiles.push_back({holm, "",
                         test.p_holm <= 0.001          ? 0.8
                         : test.p_holm <= significance ? 0.35
                                                       : 0,
                         fmt::format("{} below {}: p {}, Holm-adjusted {}, rank-sum {}; {} pairs",
                                     test.group, test.other, display(probability(test.p)), holm,
                                     display(probability(test.p_rank_sum)), test.pairs)});
  }
  map.tiles.emplace_back();
  const std::string question = family.measure == "score"
                                   ? fmt::format("is the row's {} lower?", study.score_name())
                               : study.is_importance() ? "is the row's error lower, alone?"
                                                       : "is the error lower without the row?";
  Svg svg(fmt::format("{}: {}",
                      family.of_class != nullptr ? label(family.of_class->name) : "Across classes",
                      question),
          analysis.design.generated);
  const Spot corner = draw_heat_map(svg, map);
  return svg.finish(
      corner,
      fmt::format("Holm-adjusted one-sided signed-rank p; blue if at most {}. {}", significance,
                  family.of_class != nullptr
                      ? "Repetitions share their items, so this speaks of search noise only."
                      : "One pair a class; classes share their items."));
}

}  // namespace modalfront::report
