// How often repeated selections pick the same columns, against what chance would do.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace modalfront::stats {

/// For some columns that are alike before selection, how many of the subsets hold each.
using PickCounts = std::vector<std::uint32_t>;

/// One less the variance of a column's being picked, relative to that under random picks at its
/// stratum's rate: 1 if all subsets are equal, and about 0 if they are random. With one stratum it
/// is the estimator of Nogueira, Sechidis and Brown (2018). Unknown for fewer than two subsets.
double stability(std::span<const PickCounts> strata, std::uint32_t subsets);

/// For k from 0 to n, the probability that at least k of n independent events happen. O(n²).
std::vector<double> at_least(std::span<const double> probabilities);

}  // namespace modalfront::stats
