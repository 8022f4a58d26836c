// How well each set of groups tells all of a level's classes apart (McKay and Fujinaga, 2008).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "modalfront/stats/student.hpp"
#include "modalfront/study/combinations.hpp"

namespace modalfront::report {

/// Fractions, from the predictions of all folds and repeats together.
struct Accuracy {
  double plain = stats::unknown;
  /// An error counts 0.5 within the parent and 1.5 outside it. Unknown at a level without parents.
  double weighted = stats::unknown;
  double balanced_error = stats::unknown;  ///< The mean over classes of the share that is missed.
};

struct SetResult {
  std::vector<const study::Result*> tasks;
  Accuracy accuracy;  ///< Unknown while a task is missing.
};

/// The sets with one number of groups.
struct SizeResult {
  std::size_t size = 0;
  std::size_t sets = 0;
  Accuracy mean;
  double error_reduction = stats::unknown;  ///< The share of single groups' errors that is gone.
  /// One-sided signed-rank tests that a set beats the mean of its subsets with one group less.
  std::size_t pairs = 0;
  double p = stats::unknown;
  double p_weighted = stats::unknown;
};

/// Weighted against plain accuracy, over all sets or those with one group.
struct Weighting {
  std::optional<std::uint32_t> group;
  std::size_t sets = 0;
  stats::PairedT test;
};

struct LevelResult {
  study::Level level;
  bool has_parents = false;
  std::vector<SetResult> sets;  ///< As `Combinations::sets`.
  std::vector<SizeResult> sizes;
  std::vector<Weighting> weightings;

  bool whole() const;
};

std::vector<LevelResult> measure_levels(const study::Results& results, const study::Study& study);

/// Counts by true class, then by predicted class, summed over repeats.
std::vector<std::uint64_t> confusion_matrix(const study::Design& design, const study::Level& level,
                                            const SetResult& set);

}  // namespace modalfront::report
