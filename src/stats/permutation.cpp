#include "modalfront/stats/permutation.hpp"

#include <algorithm>

namespace modalfront::stats {

double permutation_p(double observed, std::span<const double> shuffled) {
  const auto as_low =
      std::ranges::count_if(shuffled, [&](double value) { return value <= observed + 1e-12; });
  return static_cast<double>(1 + as_low) / static_cast<double>(1 + shuffled.size());
}

}  // namespace modalfront::stats
