#include "report/subsets.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "modalfront/stats/selection.hpp"

namespace modalfront::report {
namespace {

constexpr std::size_t listed_picks = 12;

}  // namespace

std::vector<const data::Group*> groups_in(const Analysis& analysis, const StudyResult& study) {
  std::vector<const data::Group*> groups;
  for (const data::Group& group : analysis.design.outline.groups) {
    if (group.parent.empty() && share_of(group, study.columns) > 0) groups.push_back(&group);
  }
  return groups;
}

double share_of(const data::Group& group, const Bitset& columns) {
  return static_cast<double>(columns.count_common(Bitset(columns.size(), group.columns))) /
         static_cast<double>(columns.count());
}

const study::Point* best_point(const ClassResult& of_class, std::size_t split, Measure measure) {
  const auto merit = [&](const study::Point& point) {
    return std::tuple(point.test.error(measure), point.validation.error(measure), point.size);
  };
  const study::Point* best = nullptr;
  for (const GroupResult& cell : of_class.groups) {
    if (!cell.splits[split].whole()) return nullptr;
    for (const Run& run : cell.splits[split].runs) {
      for (const study::Point& point : run.result->front) {
        if (best == nullptr || merit(point) < merit(*best)) best = &point;
      }
    }
  }
  return best;
}

std::vector<std::uint32_t> most_picked(std::span<const std::uint32_t> counts) {
  std::vector<std::uint32_t> columns;
  for (std::uint32_t column = 0; column < counts.size(); ++column) {
    if (counts[column] > 0) columns.push_back(column);
  }
  const std::size_t listed = std::min(listed_picks, columns.size());
  std::ranges::partial_sort(
      columns, columns.begin() + static_cast<std::ptrdiff_t>(listed), {},
      [&](std::uint32_t column) { return std::pair(~counts[column], column); });
  columns.resize(listed);
  return columns;
}

Picks count_picks(const Analysis& analysis, const StudyResult& study, const GroupResult& cell) {
  if (!cell.whole()) return {};
  // A search favours one side of the target group, so each side is compared with its own rate.
  const Bitset target(study.columns.size(), analysis.group(cell.group).columns);
  std::array<std::vector<std::uint32_t>, 2> sides;
  study.columns.for_each(
      [&](std::uint32_t column) { sides[target.test(column) ? 1 : 0].push_back(column); });

  std::vector<std::uint32_t> total(study.columns.size());
  std::array<std::vector<double>, 2> rates;
  std::vector<double> sizes;
  std::vector<double> stabilities;
  for (const SplitResult& split : cell.splits) {
    std::vector<std::uint32_t> counts(total.size());
    for (const Run& run : split.runs) {
      const study::Point& point = run.chosen();
      point.subset.for_each([&](std::uint32_t column) { ++counts.at(column); });
      const std::array held{point.size - point.inside, point.inside};
      for (const std::size_t side : {0, 1}) {
        rates[side].push_back(held[side] / std::max(1.0, static_cast<double>(sides[side].size())));
      }
      sizes.push_back(point.size);
    }
    std::array<stats::PickCounts, 2> strata;
    for (const std::size_t side : {0, 1}) {
      for (const std::uint32_t column : sides[side]) {
        strata[side].push_back(counts[column]);
        total[column] += counts[column];
      }
    }
    stabilities.push_back(stats::stability(strata, analysis.search.repetitions));
  }

  const std::array tails{stats::at_least(rates[0]), stats::at_least(rates[1])};
  const auto by_chance = [&](std::uint32_t count) {
    return tails[0][count] * static_cast<double>(sides[0].size()) +
           tails[1][count] * static_cast<double>(sides[1].size());
  };
  Picks picks{static_cast<std::uint32_t>(sizes.size()),
              stats::mean(sizes),
              stats::mean(stabilities),
              {},
              0};
  while (picks.chance_count < picks.subsets && by_chance(picks.chance_count + 1) >= 0.05)
    ++picks.chance_count;
  for (const std::uint32_t column : most_picked(total)) {
    picks.top.push_back({column, total[column], by_chance(total[column])});
  }
  return picks;
}

}  // namespace modalfront::report
