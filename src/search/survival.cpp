#include "modalfront/search/survival.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <vector>

namespace modalfront::search {
namespace {

/// A point with both objectives to be minimised.
struct Costs {
  double error;
  double share;
  std::size_t position;

  bool equals(const Costs& other) const { return error == other.error && share == other.share; }
};

/// The last non-dominated front, by rising error.
std::vector<Costs> worst_front(std::vector<Costs> points) {
  std::ranges::sort(points, {}, [](const Costs& point) {
    return std::tie(point.error, point.share, point.position);
  });
  // In this order, a point is dominated by a front exactly if by the front's latest point.
  std::vector<Costs> latest;
  std::vector<Costs> worst;
  latest.reserve(points.size());
  worst.reserve(points.size());
  for (const Costs& point : points) {
    const auto front = std::ranges::partition_point(latest, [&](const Costs& other) {
      return other.share <= point.share && !other.equals(point);
    });
    if (front == latest.end()) {
      latest.push_back(point);
      worst.assign(1, point);
    } else {
      *front = point;
      if (front + 1 == latest.end()) worst.push_back(point);
    }
  }
  return worst;
}

}  // namespace

std::size_t least_fit(std::span<const Objectives> points, Goal goal, Random& random) {
  const double sign = goal == Goal::most_share ? -1 : 1;
  std::vector<Costs> costs(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    costs[i] = {points[i].error, sign * points[i].share, i};
  }
  const std::vector<Costs> front = worst_front(std::move(costs));

  if (front.size() <= 2) {
    // The best pure point is the first front's last, so it is here only if this is the first front.
    const bool holds_best_pure = front.size() == points.size();
    return front[holds_best_pure ? 0 : random.below(front.size())].position;
  }
  double least = std::numeric_limits<double>::infinity();
  std::size_t ties = 0;
  std::size_t chosen = 0;
  for (std::size_t i = 1; i + 1 < front.size(); ++i) {
    const double area =
        (front[i + 1].error - front[i].error) * (front[i - 1].share - front[i].share);
    if (area < least) {
      least = area;
      ties = 0;
    }
    if (area == least && random.below(++ties) == 0) chosen = i;
  }
  return front[chosen].position;
}

}  // namespace modalfront::search
