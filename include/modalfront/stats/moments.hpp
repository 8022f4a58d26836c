// NaN stands for a value that is not known, and makes any figure that needs it unknown too.
#pragma once

#include <limits>
#include <span>

namespace modalfront::stats {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Unknown for no values.
double mean(std::span<const double> values);

/// The sample standard deviation; unknown for fewer than two values.
double standard_deviation(std::span<const double> values);

}  // namespace modalfront::stats
