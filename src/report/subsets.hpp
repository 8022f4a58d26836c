// What the selected subsets are made of.
#pragma once

#include <vector>

#include "report/analysis.hpp"

namespace modalfront::report {

/// The groups, not sub-groups, that have columns in a study.
std::vector<const data::Group*> groups_in(const Analysis& analysis, const StudyResult& study);

/// The part of a set of columns that lies in a group.
double share_of(const data::Group& group, const Bitset& columns);

/// The point with the lowest test error in all of a class and split's runs; null while one is
/// missing. Ties go to the lower validation error, then to the smaller subset, then to the first.
const study::Point* best_point(const ClassResult& of_class, std::size_t split, Measure measure);

struct Pick {
  std::uint32_t column = 0;
  std::uint32_t count = 0;
  /// How many columns would be picked this often if the subsets were drawn at random, each with
  /// its own numbers of columns inside and outside the target group.
  double by_chance = 0;
};

/// About the runs' chosen subsets, those with the lowest validation error.
struct Picks {
  std::uint32_t subsets = 0;
  double size = unknown;       ///< The mean number of columns.
  double stability = unknown;  ///< Over a split's repetitions, averaged over the splits.
  std::vector<Pick> top;       ///< The most picked columns, most first.
  /// The highest count that chance reaches, in that some column gets it one time in twenty.
  std::uint32_t chance_count = 0;
};

/// The few columns with the highest counts above zero, most first.
std::vector<std::uint32_t> most_picked(std::span<const std::uint32_t> counts);

/// Empty unless the cell is whole.
Picks count_picks(const Analysis& analysis, const StudyResult& study, const GroupResult& cell);

}  // namespace modalfront::report
