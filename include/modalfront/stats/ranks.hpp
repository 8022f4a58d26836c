#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace modalfront::stats {

/// To twelve decimals, so that sums that are equal on paper tie.
inline double without_rounding_noise(double value) { return std::round(value * 1e12) / 1e12; }

/// Twice each value's rank, from 1 for the least. Equal values share their mean rank, so twice
/// that is a whole number.
std::vector<std::size_t> doubled_ranks(std::span<const double> values);

/// Kendall's tau-b: 1 if two lists of the same length are in the same order, and -1 if in opposite
/// orders. Unknown if all of either's values are equal. O(n²).
double kendall_tau(std::span<const double> first, std::span<const double> second);

}  // namespace modalfront::stats
