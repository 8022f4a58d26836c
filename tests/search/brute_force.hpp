// Pareto mathematics from the definitions, for points on a grid of sixteenths, where sums are
// exact.
#pragma once

#include <algorithm>
#include <vector>

#include "modalfront/core/random.hpp"
#include "modalfront/search/front.hpp"

namespace brute_force {

using modalfront::search::Goal;
using modalfront::search::Objectives;

inline std::vector<Objectives> points(std::size_t count, modalfront::Random& random) {
  std::vector<Objectives> result(count);
  for (Objectives& point : result) {
    point.error = static_cast<double>(random.below(17)) / 16;
    point.share = static_cast<double>(random.below(17)) / 16;
  }
  return result;
}

inline double cost(const Objectives& point, Goal goal) {
  return goal == Goal::most_share ? 1 - point.share : point.share;
}

inline bool is_dominated(const Objectives& point, const std::vector<Objectives>& by, Goal goal) {
  return std::ranges::any_of(by, [&](const Objectives& other) {
    return other.error <= point.error && cost(other, goal) <= cost(point, goal) &&
           (other.error != point.error || other.share != point.share);
  });
}

inline double volume(const std::vector<Objectives>& by, Goal goal, const Objectives& reference) {
  int cells = 0;
  for (int i = 0; i < 16; ++i) {
    for (int j = 0; j < 16; ++j) {
      const Objectives centre{(i + 0.5) / 16, (j + 0.5) / 16};
      const bool counts =
          centre.error < reference.error && cost(centre, goal) < cost(reference, goal);
      cells += counts && is_dominated(centre, by, goal) ? 1 : 0;
    }
  }
  return cells / 256.0;
}

}  // namespace brute_force
