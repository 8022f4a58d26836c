#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace modalfront::stats {

/// The values' positions, from the least value's to the greatest's.
inline std::vector<std::size_t> rising_order(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return values[i]; });
  return order;
}

}  // namespace modalfront::stats
