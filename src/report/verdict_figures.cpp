// The figures that show what can be dropped.
#include <fmt/format.h>

#include <algorithm>

#include "report/combination_figures.hpp"
#include "report/figures.hpp"
#include "report/heat_map.hpp"

namespace modalfront::report {
namespace {

std::string_view colour_of(Verdict verdict) {
  return verdict == Verdict::needed ? blue : verdict == Verdict::droppable ? vermilion : faint_ink;
}

Tile verdict_tile(const Judgement& judgement, const Loss& loss, const std::string& dropped) {
  const std::string verdict(judgement.learned ? name_of(loss.verdict) : "not learned");
  return {rounded(loss.value), verdict,
          loss.verdict == Verdict::needed      ? 0.8
          : loss.verdict == Verdict::droppable ? -0.3
                                               : unknown,
          fmt::format("{} without {}: {}, a loss of {} ({} to {})", judgement.name, dropped,
                      verdict, rounded(loss.value), rounded(loss.low), rounded(loss.high))};
}

/// Judgements by groups.
template <class MakeTile>
HeatMap judgement_map(const CombinationsResult& result, MakeTile tile) {
  HeatMap map{{}, result.study.targets};
  for (const Judgement& judgement : result.judgements) {
    map.rows.push_back(judgement.name);
    for (std::size_t g = 0; g < map.columns.size(); ++g) map.tiles.push_back(tile(judgement, g));
  }
  return map;
}

}  // namespace

std::string verdict_map(const CombinationsResult& result) {
  if (result.judgements.empty()) return {};
  const HeatMap map = judgement_map(result, [&](const Judgement& judgement, std::size_t group) {
    return verdict_tile(judgement, judgement.groups[group], result.study.targets[group]);
  });
  Svg svg("The loss without each group", result.design.generated);
  return svg.finish(
      draw_heat_map(svg, map),
      fmt::format("The rise in balanced error, with the verdict at a tolerance of {}. "
                  "Each is for dropping that group alone.",
                  result.study.tolerance));
}

std::string shapley_map(const CombinationsResult& result) {
  if (result.judgements.empty()) return {};
  double largest = 0.05;
  for (const Judgement& judgement : result.judgements) {
    largest = std::max(largest, std::ranges::max(judgement.shapley));
  }
  HeatMap map = judgement_map(result, [&](const Judgement& judgement, std::size_t group) {
    const double value = judgement.shapley[group];
    return Tile{
        rounded(value), "", judgement.learned ? value / largest : unknown,
        fmt::format("{}: {} has {} of the gain of {}", judgement.name, result.study.targets[group],
                    rounded(value), rounded(0.5 - judgement.error.value))};
  });
  map.scale = "Shapley value";
  map.low = "0";
  map.high = rounded(largest, 2);
  Svg svg("Each group's part of the gain over guessing", result.design.generated);
  return svg.finish(draw_heat_map(svg, map),
                    "A row sums to 0.5 less the balanced error with all groups. Copies share their "
                    "part, so a droppable group can have a large one.");
}

std::string losses_figure(const CombinationsResult& result, const Judgement& judgement) {
  constexpr double row_height = 26;
  const study::Study& study = result.study;
  const double lowest = std::min(0.0, std::ranges::min(judgement.groups, {}, &Loss::low).low);
  const double highest =
      std::max(1.2 * study.tolerance, std::ranges::max(judgement.groups, {}, &Loss::high).high);
  const Panel panel{{label_width(study.targets) + 14, Svg::top + 20, 330,
                     row_height * static_cast<double>(study.targets.size())},
                    round_axis("Rise in balanced error without the group", lowest, highest),
                    {"", 0, 1, 0}};
  const Box& box = panel.box;
  Svg svg(judgement.overall
              ? "What each group's absence costs, overall"
              : fmt::format("{}: what each group's absence costs", label(judgement.name)),
          result.design.generated);
  panel.draw(svg);
  svg.line(panel.at(0, 0), panel.at(0, 1), {ink});
  svg.line(panel.at(study.tolerance, 0), panel.at(study.tolerance, 1), {vermilion, 1, true});
  svg.text({panel.at(study.tolerance, 0).x, box.y - 9},
           fmt::format("tolerance {}", study.tolerance), {10, "middle", vermilion});
  for (std::size_t g = 0; g < study.targets.size(); ++g) {
    const Loss& loss = judgement.groups[g];
    const std::string_view colour = colour_of(loss.verdict);
    const double y = box.y + row_height * (static_cast<double>(g) + 0.5);
    svg.text({box.x - 9, y}, label(study.targets[g]), {.anchor = "end"});
    svg.line({panel.at(loss.low, 0).x, y}, {panel.at(loss.high, 0).x, y}, {colour, 2});
    Dots dot{"loss\tlow\thigh"};
    dot.add({panel.at(loss.value, 0).x, y},
            fmt::format("{}\t{}\t{}", rounded(loss.value), rounded(loss.low), rounded(loss.high)));
    svg.dots(dot, {colour, 8});
    svg.text({box.x + box.width + 12, y}, name_of(loss.verdict), {.colour = colour});
  }
  return svg.finish(
      {box.x + box.width + 66, box.y + box.height + 36},
      fmt::format("Lines are 95% intervals. With all groups the balanced error is {} ({} to {}){}.",
                  rounded(judgement.error.value), rounded(judgement.error.low),
                  rounded(judgement.error.high),
                  judgement.learned ? "" : ", which is not clearly below guessing"));
}

std::string pairs_map(const CombinationsResult& result, const Judgement& judgement) {
  const std::vector<std::string>& groups = result.study.targets;
  if (judgement.pairs.empty()) return {};
  HeatMap map{groups, groups, std::vector<Tile>(groups.size() * groups.size())};
  for (std::size_t g = 0; g < groups.size(); ++g) {
    map.tiles[g * groups.size() + g] = verdict_tile(judgement, judgement.groups[g], groups[g]);
  }
  for (const PairEffect& pair : judgement.pairs) {
    Tile& tile = map.tiles[pair.group * groups.size() + pair.other];
    tile = verdict_tile(judgement, pair.loss, groups[pair.group] + " and " + groups[pair.other]);
    if (pair.relation != Relation::undecided) {
      tile.tip += fmt::format(". They are {}.", name_of(pair.relation));
    }
  }
  Svg svg(judgement.overall ? "The loss without two groups, overall"
                            : fmt::format("{}: the loss without two groups", label(judgement.name)),
          result.design.generated);
  return svg.finish(draw_heat_map(svg, map),
                    "The diagonal has each group's own loss. Needed means that at least one of the "
                    "two must stay.");
}

}  // namespace modalfront::report
