// Confidence intervals for cross-validated balanced errors, and for their sums and differences.
//
// An error differs from its expectation, to first order, by a sum of one term for each item. The
// terms of a block are dependent, so the variance that is due to the test items comes from their
// sums by block (Liang and Zeger, 1986). That leaves out what is due to the training items, which
// the models of all folds share. Nadeau and Bengio (2003) put it at the variance between folds
// times test rows / training rows, which comes from the same terms summed by fold.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "modalfront/stats/moments.hpp"

namespace modalfront::stats {

struct Interval {
  double value = unknown;
  double low = unknown;
  double high = unknown;
};

/// A figure, with its items' terms summed both ways. Without terms, it is a constant.
struct Estimate {
  double value = 0;
  std::vector<double> by_block = {};  ///< Averaged over repeats.
  std::vector<double> by_fold = {};   ///< One repeat after another.

  Estimate& add(const Estimate& other, double factor);
};

/// What follows from the sizes of blocks and classes alone.
struct Resolution {
  /// The number of equal blocks that would be as good (Carter, Schnepel and Steigerwald, 2017).
  double blocks = 0;
  /// What a block adds to the error if all of it is wrong: the mean over the blocks within a class,
  /// or outside one, wherever that is largest.
  double step = 0;
};

/// How items were tested: in each repeat, by a model that learned from the other folds.
class Resampling {
 public:
  /// Each item's block, and for each repeat its fold, both from 0. They must outlive this.
  Resampling(std::span<const std::uint32_t> blocks,
             std::span<const std::vector<std::uint32_t>> folds);

  /// Pooled over folds and averaged over repeats. `positive` has a 0 or 1 for each item, and some
  /// of each; `predicted` has as many for one repeat after another.
  Estimate balanced_error(std::span<const std::uint8_t> positive,
                          std::span<const std::uint8_t> predicted) const;

  /// For the mean of the balanced errors of some classes, each given as `positive` is.
  Resolution resolution(std::span<const std::vector<std::uint8_t>> classes) const;

  /// At 95%. It reaches at least three steps each way, by the rule of three: what no block has
  /// shown may yet happen to three in as many.
  Interval interval(const Estimate& estimate, const Resolution& resolution) const;

 private:
  std::span<const std::uint32_t> blocks_;
  std::span<const std::vector<std::uint32_t>> folds_;
  std::size_t block_count_;
  std::size_t fold_count_;
  std::size_t partitions_;  ///< Repeats on the same folds count once.
};

}  // namespace modalfront::stats
