#include "modalfront/stats/adjust.hpp"

#include <algorithm>
#include <cmath>

#include "modalfront/stats/moments.hpp"
#include "stats/order.hpp"

namespace modalfront::stats {
namespace {

bool any_unknown(std::span<const double> values) {
  return std::ranges::any_of(values, [](double value) { return std::isnan(value); });
}

}  // namespace

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size(), unknown);
  if (any_unknown(p_values)) return adjusted;
  auto left = static_cast<double>(p_values.size());
  double highest = 0;
  for (const std::size_t i : rising_order(p_values)) {
    highest = std::max(highest, p_values[i] * left--);
    adjusted[i] = std::min(highest, 1.0);
  }
  return adjusted;
}

std::vector<double> benjamini_hochberg(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size(), unknown);
  if (any_unknown(p_values)) return adjusted;
  const auto order = rising_order(p_values);
  double lowest = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    const std::size_t i = order[rank - 1];
    const double factor = static_cast<double>(order.size()) / static_cast<double>(rank);
    adjusted[i] = lowest = std::min(lowest, p_values[i] * factor);
  }
  return adjusted;
}

}  // namespace modalfront::stats
