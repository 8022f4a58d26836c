// The figures of how each set of groups does among all the classes of a level.
#include "report/combination_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "report/figures.hpp"
#include "report/heat_map.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

constexpr std::size_t most_bars = 63;
constexpr std::size_t most_classes_in_map = 40;

std::string among(const LevelResult& of_level) {
  return "among " + count_of(of_level.level.classes.size(), "class");
}

/// By size, then by accuracy. Of too many, each group alone and the best of each larger size.
std::vector<std::size_t> sets_to_draw(const CombinationsResult& result,
                                      const LevelResult& of_level) {
  const auto size = [&](std::size_t set) { return result.combinations.sets()[set].size(); };
  std::vector<std::size_t> all(of_level.sets.size());
  std::iota(all.begin(), all.end(), 0);
  std::ranges::stable_sort(all, {}, [&](std::size_t set) {
    return std::pair(size(set), of_level.sets[set].accuracy.plain);
  });
  if (all.size() <= most_bars) return all;
  std::vector<std::size_t> some;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (size(all[i]) == 1 || i + 1 == all.size() || size(all[i + 1]) > size(all[i])) {
      some.push_back(all[i]);
    }
  }
  return some;
}

/// A bar for each set, above dots that mark its groups.
template <class Value>
std::string set_bars(const CombinationsResult& result, const LevelResult& of_level,
                     std::string title, const Axis& axis, Value value, std::string note) {
  constexpr double row_height = 14;
  const std::vector<std::size_t> sets = sets_to_draw(result, of_level);
  const std::vector<std::string>& groups = result.study.targets;
  const auto count = static_cast<double>(sets.size());
  const double step = std::clamp(900 / count, 12.0, 44.0);
  const Axis across{"", 0, count, 0};
  const Panel panel{
      {std::max(58.0, label_width(groups) + 12), Svg::top + 12, step * count, 190}, across, axis};
  Svg svg(std::move(title), result.design.generated);
  panel.draw(svg);
  const auto row_y = [&](std::size_t group) {
    return panel.box.y + panel.box.height + row_height * static_cast<double>(group + 1);
  };
  for (std::size_t g = 0; g < groups.size(); ++g) {
    svg.text({panel.box.x - 7, row_y(g)}, label(groups[g]), {.anchor = "end"});
    svg.line({panel.box.x, row_y(g)}, {panel.box.x + panel.box.width, row_y(g)}, {rule_grey});
  }
  Dots members;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const study::GroupSet& set = result.combinations.sets()[sets[i]];
    const double figure = value(of_level.sets[sets[i]].accuracy);
    const Spot top = panel.at(static_cast<double>(i) + 0.5, std::max(0.0, figure));
    const double bottom = panel.at(0, std::min(0.0, figure)).y;
    svg.rect({top.x - 0.38 * step, top.y, 0.76 * step, bottom - top.y},
             set.size() % 2 == 1 ? blue : pale_blue,
             fmt::format("{}: {}", result.set_name(sets[i]), rounded(figure)));
    if (step > 32) svg.text({top.x, top.y - 7}, rounded(figure), {10, "middle"});
    for (const std::uint32_t group : set) members.spots.push_back({top.x, row_y(group)});
  }
  svg.dots(members, {ink, 7});
  if (sets.size() < of_level.sets.size())
    note += " Of larger sets, only the best of each size is shown.";
  return svg.finish({panel.box.x + panel.box.width, row_y(groups.size() - 1) + 8},
                    "Dots mark a set's groups, and the shade changes with their number." + note);
}

}  // namespace

std::string accuracy_figure(const CombinationsResult& result, const LevelResult& of_level) {
  if (!of_level.whole()) return {};
  return set_bars(
      result, of_level, "Each set's accuracy " + among(of_level), {"Accuracy", 0, 1, 0.2},
      [](const Accuracy& accuracy) { return accuracy.plain; }, "");
}

std::string weighting_figure(const CombinationsResult& result, const LevelResult& of_level) {
  if (!of_level.whole() || !of_level.has_parents) return {};
  const auto gain = [](const Accuracy& accuracy) { return accuracy.weighted - accuracy.plain; };
  double low = 0, high = 0.01;
  for (const SetResult& set : of_level.sets) {
    low = std::min(low, gain(set.accuracy));
    high = std::max(high, gain(set.accuracy));
  }
  return set_bars(result, of_level, "Weighted less plain accuracy " + among(of_level),
                  round_axis("Difference", low, high), gain,
                  " Above zero, most of a set's errors stay within the parent.");
}

std::string sizes_figure(const CombinationsResult& result) {
  if (result.levels.empty() || !std::ranges::all_of(result.levels, &LevelResult::whole)) return {};
  double low = 1, high = 0;
  for (const LevelResult& of_level : result.levels) {
    for (const SizeResult& size : of_level.sizes) {
      // These pass over an unknown weighted accuracy.
      low = std::fmin(low, std::fmin(size.mean.plain, size.mean.weighted));
      high = std::fmax(high, std::fmax(size.mean.plain, size.mean.weighted));
    }
  }
  const auto groups = static_cast<double>(result.study.targets.size());
  const Axis across{"Groups in the set", 1, std::max(2.0, groups), std::ceil(groups / 12)};
  const Panel panel{{58, Svg::top + 26, 350, 200}, across, round_axis("Mean accuracy", low, high)};
  Svg svg("Accuracy by the number of groups", result.design.generated);
  panel.draw(svg);
  Spot next{panel.box.x, Svg::top + 8};
  const auto draw = [&](const LevelResult& of_level, double Accuracy::*figure,
                        std::string_view colour) {
    const bool weighted = figure == &Accuracy::weighted;
    Dots dots{"groups\tsets\tmean"};
    for (const SizeResult& size : of_level.sizes) {
      dots.add(panel.at(static_cast<double>(size.size), size.mean.*figure),
               fmt::format("{}\t{}\t{}", size.size, size.sets, rounded(size.mean.*figure)));
    }
    svg.line(dots.spots, {colour, 1.5, weighted});
    svg.dots(dots, {colour, 6.5}, weighted);
    next = svg.legend(
        next, count_of(of_level.level.classes.size(), "class") + (weighted ? ", weighted" : ""),
        colour, weighted);
  };
  for (const LevelResult& of_level : result.levels) {
    draw(of_level, &Accuracy::plain, &of_level == &result.levels.back() ? blue : ink);
    if (of_level.has_parents) draw(of_level, &Accuracy::weighted, vermilion);
  }
  return svg.finish({panel.box.x + panel.box.width + 10, panel.box.y + panel.box.height + 36},
                    result.combinations.orders().empty() ? "Means over all sets of each size."
                                                         : "Means over the sets that were tried.");
}

std::string confusion_map(const CombinationsResult& result, const LevelResult& of_level,
                          std::size_t set) {
  const std::size_t classes = of_level.level.classes.size();
  if (!known(of_level.sets[set].accuracy.plain) || classes > most_classes_in_map) return {};
  const auto counts = confusion_matrix(result.design, of_level.level, of_level.sets[set]);
  // Siblings stand together, so that errors within a parent lie near the diagonal.
  std::vector<std::size_t> order(classes);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t c) { return of_level.level.classes[c]->parent; });
  HeatMap map;
  for (const std::size_t c : order) map.rows.push_back(of_level.level.classes[c]->name);
  map.columns = map.rows;
  for (const std::size_t truth : order) {
    const auto row = std::span(counts).subspan(truth * classes, classes);
    const auto items =
        static_cast<double>(std::accumulate(row.begin(), row.end(), std::uint64_t{0}));
    for (const std::size_t said : order) {
      const double shade = std::sqrt(static_cast<double>(row[said]) / items);
      map.tiles.push_back(
          {row[said] > 0 ? with_commas(row[said]) : "·", "", said == truth ? shade : -shade});
    }
  }
  const bool all = set + 1 == of_level.sets.size();
  Svg svg(fmt::format("Predictions from {}, {}", all ? "all groups" : label(result.set_name(set)),
                      among(of_level)),
          result.design.generated);
  return svg.finish(
      draw_heat_map(svg, map),
      fmt::format("A row is the true class, and a column the predicted one.{}",
                  result.study.repeats > 1 ? " Counts are summed over repeats." : ""));
}

}  // namespace modalfront::report
