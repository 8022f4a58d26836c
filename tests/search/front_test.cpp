#include "modalfront/search/front.hpp"

#include "search/brute_force.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using namespace modalfront::search;

TEST_CASE("h and the scores of worked cases") {
  const std::vector<Objectives> three{{0.1, 0.4}, {0.2, 0.8}, {0.4, 1}};
  CHECK(ideal_gap(three, Goal::most_share) == Approx(0.10).epsilon(1e-12));
  CHECK(score(ideal_gap(three, Goal::most_share)) == Approx(0.60).epsilon(1e-12));

  const std::vector<Objectives> figure_3{{0.14, 0.0231}, {0.32, 0}};
  CHECK(ideal_gap(figure_3, Goal::least_share) == Approx(0.004158).epsilon(1e-12));
  CHECK(score(ideal_gap(figure_3, Goal::least_share)) == Approx(0.983368).epsilon(1e-12));

  const std::vector<Objectives> one{{0.3, 0.6}};
  CHECK(score(ideal_gap(one, Goal::most_share)) == 1);
  CHECK(score(ideal_gap(one, Goal::least_share)) == 1);
}

TEST_CASE("an ever finer straight line from no error to chance has h = 1/4 and scores 0") {
  const int steps = GENERATE(10, 1000, 100'000);
  std::vector<Objectives> line;
  for (int i = 0; i <= steps; ++i) line.push_back({0.5 * i / steps, 1.0 * i / steps});
  CHECK(ideal_gap(line, Goal::most_share) == Approx(0.25 + 0.25 / steps).epsilon(1e-9));
  CHECK(score(ideal_gap(line, Goal::most_share)) == 0);
}

TEST_CASE("h is the ideal point's hypervolume less the front's, counted cell by cell") {
  Random random(1);
  for (int trial = 0; trial < 400; ++trial) {
    const Goal goal = trial % 2 == 0 ? Goal::most_share : Goal::least_share;
    const auto points = brute_force::points(1 + random.below(12), random);
    Objectives ideal = points[0];
    Objectives nadir{0, goal == Goal::most_share ? 1.0 : 0.0};
    for (const Objectives& point : points) {
      ideal.error = std::min(ideal.error, point.error);
      if (brute_force::cost(point, goal) < brute_force::cost(ideal, goal))
        ideal.share = point.share;
      if (brute_force::is_dominated(point, points, goal)) continue;
      nadir.error = std::max(nadir.error, point.error);
      if (brute_force::cost(point, goal) > brute_force::cost(nadir, goal))
        nadir.share = point.share;
    }
    const Objectives corner{1, goal == Goal::most_share ? 0.0 : 1.0};
    const double volume = brute_force::volume(points, goal, corner);
    CHECK(hypervolume(points, goal) == volume);
    CHECK(ideal_gap(points, goal) == brute_force::volume({ideal}, goal, corner) - volume);
    CHECK(ideal_gap(points, goal) ==
          brute_force::volume({ideal}, goal, nadir) - brute_force::volume(points, goal, nadir));
  }
}
