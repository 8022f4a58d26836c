#include "modalfront/stats/stacking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace modalfront::stats {
namespace {

/// In the rows' order, so with the same bits on every processor.
double dot(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

std::vector<double> stacking_weights(std::span<const Leanings> classifiers,
                                     std::span<const std::uint8_t> positive) {
  const std::size_t count = classifiers.size();
  std::vector<double> truth(positive.size());
  std::ranges::transform(positive, truth.begin(), [](std::uint8_t label) { return label - 0.5; });
  std::vector<double> with_truth(count);
  std::vector<std::vector<double>> gram(count, std::vector<double>(count));
  for (std::size_t a = 0; a < count; ++a) {
    with_truth[a] = dot(classifiers[a], truth);
    for (std::size_t b = 0; b <= a; ++b) {
      gram[a][b] = gram[b][a] = dot(classifiers[a], classifiers[b]);
    }
  }

  // Coordinate descent. The problem is convex, and copies of a classifier do it no harm.
  std::vector<double> weights(count);
  double largest_change = 1;
  for (int sweep = 0; sweep < 1000 && largest_change > 1e-9; ++sweep) {
    largest_change = 0;
    for (std::size_t a = 0; a < count; ++a) {
      if (gram[a][a] == 0) continue;
      const double weight =
          std::max(0.0, weights[a] + (with_truth[a] - dot(gram[a], weights)) / gram[a][a]);
      largest_change = std::max(largest_change, std::abs(weight - weights[a]));
      weights[a] = weight;
    }
  }
  return weights;
}

}  // namespace modalfront::stats
