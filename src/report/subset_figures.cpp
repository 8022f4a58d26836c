// The figures of what the selected subsets are made of.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/figures.hpp"
#include "report/subsets.hpp"
#include "report/svg.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

/// By a group's place in the data, so that it keeps its colour from study to study.
std::string_view group_colour(const Analysis& analysis, const data::Group& group) {
  static constexpr std::array<std::string_view, 12> colours{
      "#0072b2", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#56b4e9",
      "#d55e00", "#bbbbbb", "#332288", "#ddcc77", "#882255", "#555555"};
  const auto place = std::count_if(analysis.design.outline.groups.data(), &group,
                                   [](const data::Group& other) { return other.parent.empty(); });
  return colours[place % colours.size()];
}

void draw_shares(Svg& svg, const Analysis& analysis, std::span<const data::Group* const> groups,
                 const Bitset& columns, Box box) {
  for (const data::Group* group : groups) {
    const double share = share_of(*group, columns);
    if (share == 0) continue;
    svg.rect({box.x, box.y, std::max(0.3, box.width * share - 0.7), box.height},
             group_colour(analysis, *group),
             fmt::format("{}: {:.1f}% of {}", group->name, 100 * share,
                         count_of(columns.count(), "column")));
    box.x += box.width * share;
  }
}

}  // namespace

std::string shares_figure(const Analysis& analysis, const StudyResult& study) {
  const auto groups = groups_in(analysis, study);
  const std::size_t splits = analysis.design.outline.fold_count;
  std::vector<std::string> names{"all columns"};
  for (const ClassResult& of_class : study.classes) names.push_back(of_class.name);
  const double left = label_width(names) + 10;
  const double pitch = std::max(60.0, 450.0 / static_cast<double>(splits));
  const auto bar = [&](std::size_t split, double y) {
    return Box{left + pitch * static_cast<double>(split), y - 7, pitch - 10, 14};
  };
  const double right = bar(splits, 0).x - 10;

  Svg svg("The groups' shares in the best subsets", analysis.design.generated);
  double y = Svg::top + 6;
  for (std::size_t split = 0; split < splits; ++split) {
    svg.text({bar(split, y).x, y}, fmt::format("Split {}", split + 1));
  }
  for (const ClassResult& of_class : study.classes) {
    svg.text({left - 7, y += 19}, label(of_class.name), {.anchor = "end"});
    for (std::size_t split = 0; split < splits; ++split) {
      if (const study::Point* best = best_point(of_class, split, study.method.measure)) {
        draw_shares(svg, analysis, groups, best->subset, bar(split, y));
      } else {
        svg.text({bar(split, y).x, y}, "unfinished", {.size = 10, .colour = faint_ink});
      }
    }
  }
  svg.text({left - 7, y += 27}, names[0], {.anchor = "end", .colour = faint_ink});
  for (std::size_t split = 0; split < splits; ++split)
    draw_shares(svg, analysis, groups, study.columns, bar(split, y));
  Spot next{left, y + 24};
  for (const data::Group* group : groups) {
    const std::string name = label(group->name);
    if (next.x > left && next.x + 13 + text_width(name) > right) next = {left, next.y + 16};
    next = svg.legend(next, name, group_colour(analysis, *group), true);
  }
  return svg.finish(
      {right, next.y + 4},
      "The subset with the lowest test error of each class and split, with the groups in the order "
      "of this key. A wide group gets a large share by chance: compare with all columns.");
}

std::string picks_figure(const Analysis& analysis, const StudyResult& study,
                         const GroupResult& cell) {
  const Picks picks = count_picks(analysis, study, cell);
  if (picks.top.empty()) return {};
  std::vector<std::string> names;
  names.reserve(picks.top.size());
  for (const Pick& pick : picks.top) names.push_back(analysis.column_name(pick.column));
  const auto rows = static_cast<double>(names.size());
  const Panel panel{{label_width(names) + 10, Svg::top + 16, 380, 17 * rows},
                    {fmt::format("Share of the {} that hold the column",
                                 count_of(picks.subsets, "chosen subset"))},
                    {"", 0, rows, 0}};
  Svg svg(fmt::format("Columns picked most often for {}, when scoring {}", label(cell.class_name),
                      label(cell.group)),
          analysis.design.generated);
  panel.draw(svg);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Pick& pick = picks.top[i];
    const Spot end =
        panel.at(1.0 * pick.count / picks.subsets, rows - 0.5 - static_cast<double>(i));
    svg.text({panel.box.x - 7, end.y}, label(names[i]), {.anchor = "end"});
    svg.rect({panel.box.x + 0.5, end.y - 5.5, end.x - panel.box.x, 11},
             pick.count > picks.chance_count ? blue : "#b9bcc0",
             fmt::format("{}: in {} of {}; random subsets would hold {:.2f} columns as often",
                         names[i], pick.count, picks.subsets, pick.by_chance));
  }
  const Spot chance = panel.at(1.0 * picks.chance_count / picks.subsets, 0);
  svg.line(chance, {chance.x, panel.box.y - 3}, {ink, 1, true});
  svg.text({chance.x, panel.box.y - 10}, "chance", {.size = 10, .anchor = "middle"});
  std::string note = fmt::format(
      "Among this many columns, random subsets of the same sizes take some column as far as the "
      "dashed line. "
      "The subsets have {:.0f} columns on average.",
      picks.size);
  if (known(picks.stability)) {
    note += fmt::format(" Their stability over repetitions is {} (0 is random, 1 is identical).",
                        rounded(picks.stability, 2));
  }
  return svg.finish({panel.box.x + panel.box.width + 14, chance.y + 36}, note);
}

}  // namespace modalfront::report
