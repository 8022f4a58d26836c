// Adjustments of a family of p-values, returned in the order given. An adjustment depends on the
// whole family, so if one p-value is unknown (NaN), all the adjusted ones are.
#pragma once

#include <span>
#include <vector>

namespace modalfront::stats {

/// Holm's step-down adjustment, which bounds the chance of any false finding.
std::vector<double> holm(std::span<const double> p_values);

/// Benjamini and Hochberg's q-values, which bound the expected share of false findings.
std::vector<double> benjamini_hochberg(std::span<const double> p_values);

}  // namespace modalfront::stats
