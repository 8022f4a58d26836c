#include "modalfront/search/survival.hpp"

#include <set>

#include "search/brute_force.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using namespace modalfront::search;

TEST_CASE("the point dropped is in the worst front, and loses the least hypervolume there") {
  Random random(2);
  for (int trial = 0; trial < 1500; ++trial) {
    const Goal goal = trial % 2 == 0 ? Goal::most_share : Goal::least_share;
    auto points = brute_force::points(2 + random.below(20), random);
    if (trial % 3 == 0) {  // Wide fronts.
      for (Objectives& point : points) {
        point.share = goal == Goal::most_share ? point.error : 1 - point.error;
      }
    }
    const Objectives dropped = points[least_fit(points, goal, random)];

    std::vector<Objectives> worst;
    for (auto rest = points; !rest.empty();) {
      worst = rest;
      std::erase_if(rest,
                    [&](auto point) { return !brute_force::is_dominated(point, worst, goal); });
    }
    std::ranges::sort(worst, {}, &Objectives::error);
    const Objectives corner{1, goal == Goal::most_share ? 0.0 : 1.0};
    const std::size_t ends = worst.size() > 2 ? 1 : 0;
    double most_left = -1;
    double left_by_dropped = -2;
    for (std::size_t i = ends; i + ends < worst.size(); ++i) {
      auto others = worst;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      const double left = ends == 1 ? brute_force::volume(others, goal, corner) : 0;
      most_left = std::max(most_left, left);
      if (worst[i].error == dropped.error && worst[i].share == dropped.share)
        left_by_dropped = left;
    }
    REQUIRE(left_by_dropped == most_left);
  }
}

TEST_CASE("of two non-dominated points the pure one stays") {
  Random random(3);
  const std::vector<Objectives> points{{0.4, 1}, {0.1, 0.5}};
  for (int trial = 0; trial < 20; ++trial) CHECK(least_fit(points, Goal::most_share, random) == 1);
}

TEST_CASE("ties break at random") {
  Random random(4);
  const std::vector<Objectives> line{{0, 0}, {0.25, 0.25}, {0.5, 0.5}, {0.75, 0.75}, {1, 1}};
  std::set<std::size_t> dropped;
  for (int trial = 0; trial < 50; ++trial)
    dropped.insert(least_fit(line, Goal::most_share, random));
  CHECK(dropped == std::set<std::size_t>{1, 2, 3});
}
