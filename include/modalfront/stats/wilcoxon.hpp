// Wilcoxon's tests. Values tie only if they are equal as numbers, so round away any noise first.
// Tied values share their mean rank, and exact p-values are conditional on those ranks.
#pragma once

#include <cstddef>
#include <span>

namespace modalfront::stats {

/// The p-values of both one-sided alternatives.
struct Tails {
  double less = 1;
  double greater = 1;
};

/// Past these sizes, a test uses the normal approximation, corrected for ties and continuity.
inline constexpr std::size_t exact_signed_rank_limit = 200;  ///< Differences other than zero.
inline constexpr std::size_t exact_rank_sum_limit = 100;     ///< Values in both samples together.

/// Do paired differences lie below zero (`less`) or above it? Zeros are dropped. O(n³) if exact.
Tails signed_rank(std::span<const double> differences);

/// Do the first sample's values lie below the second's (`less`) or above them? O(n⁴) if exact.
Tails rank_sum(std::span<const double> first, std::span<const double> second);

}  // namespace modalfront::stats
