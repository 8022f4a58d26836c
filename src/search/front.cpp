#include "modalfront/search/front.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace modalfront::search {

std::vector<std::size_t> non_dominated(std::span<const Objectives> points, Goal goal) {
  const auto better_share = [&](std::size_t a, std::size_t b) {
    return goal == Goal::most_share ? points[a].share > points[b].share
                                    : points[a].share < points[b].share;
  };
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return points[a].error != points[b].error ? points[a].error < points[b].error
                                              : better_share(a, b);
  });
  std::vector<std::size_t> front;
  for (const std::size_t i : order) {
    if (front.empty() || better_share(i, front.back())) front.push_back(i);
  }
  return front;
}

double hypervolume(std::span<const Objectives> points, Goal goal) {
  double volume = 0;
  double covered = 0;
  for (const std::size_t i : non_dominated(points, goal)) {
    const double height = goal == Goal::most_share ? points[i].share : 1 - points[i].share;
    volume += (1 - points[i].error) * (height - covered);
    covered = height;
  }
  return volume;
}

double ideal_gap(std::span<const Objectives> points, Goal goal) {
  const auto front = non_dominated(points, goal);
  double h = 0;
  for (std::size_t i = 0; i + 1 < front.size(); ++i) {
    const Objectives& point = points[front[i]];
    h += (points[front[i + 1]].error - point.error) *
         std::abs(points[front.back()].share - point.share);
  }
  return h;
}

double score(double h) { return std::max(0.0, 1 - 4 * h); }

}  // namespace modalfront::search
