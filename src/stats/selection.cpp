#include "modalfront/stats/selection.hpp"

#include "modalfront/stats/moments.hpp"

namespace modalfront::stats {

double stability(std::span<const PickCounts> strata, std::uint32_t subsets) {
  if (subsets < 2) return unknown;
  const double n = subsets;
  double observed = 0;
  double by_chance = 0;
  for (const PickCounts& counts : strata) {
    if (counts.empty()) continue;
    double picks = 0;
    for (const double count : counts) {
      observed += count * (n - count) / (n * (n - 1));
      picks += count;
    }
    const auto columns = static_cast<double>(counts.size());
    const double rate = picks / (n * columns);
    by_chance += columns * rate * (1 - rate);
  }
  return by_chance == 0 ? 1 : 1 - observed / by_chance;
}

std::vector<double> at_least(std::span<const double> probabilities) {
  std::vector<double> tail{1};
  for (const double p : probabilities) {
    tail.push_back(0);
    for (std::size_t k = tail.size() - 1; k > 0; --k) tail[k] = tail[k] * (1 - p) + tail[k - 1] * p;
  }
  return tail;
}

}  // namespace modalfront::stats
