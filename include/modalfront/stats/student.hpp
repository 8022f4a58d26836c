// Student's t distribution. Its figures are rounded to ten digits, so that the last bits of the
// mathematics library reach no table and no verdict.
#pragma once

#include <span>

#include "modalfront/stats/moments.hpp"

namespace modalfront::stats {

/// How many standard errors a 95% interval reaches to either side.
double t_reach(double degrees_of_freedom);

struct PairedT {
  double mean = unknown;
  double t = unknown;
  double p = unknown;  ///< Two-sided.
};

/// Is the mean of paired differences zero? t and p are unknown unless the differences vary.
PairedT paired_t(std::span<const double> differences);

}  // namespace modalfront::stats
