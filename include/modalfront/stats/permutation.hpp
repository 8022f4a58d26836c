#pragma once

#include <span>

namespace modalfront::stats {

/// (1 + shuffles whose statistic is at most the observed one) / (1 + shuffles). Statistics within
/// 1e-12 tie, so that rounding in a sum of errors never makes a p-value smaller.
double permutation_p(double observed, std::span<const double> shuffled);

}  // namespace modalfront::stats
