#include <array>
#include <cmath>

#include "modalfront/core/random.hpp"
#include "modalfront/stats/adjust.hpp"
#include "modalfront/stats/moments.hpp"
#include "modalfront/stats/permutation.hpp"
#include "modalfront/stats/selection.hpp"
#include "support/catch.hpp"

using namespace modalfront;

TEST_CASE("adjusted p-values keep their places, never fall with p, and stop at 1") {
  const std::vector p{0.75, 0.015625, 0.625, 0.0625};
  CHECK(stats::holm(p) == std::vector{1.0, 0.0625, 1.0, 0.1875});
  CHECK(stats::benjamini_hochberg(p) == std::vector{0.75, 0.0625, 0.75, 0.125});
}

TEST_CASE("one unknown value makes what depends on it unknown") {
  const std::vector values{0.01, stats::unknown};
  CHECK(std::isnan(stats::holm(values)[0]));
  CHECK(std::isnan(stats::benjamini_hochberg(values)[0]));
  CHECK(std::isnan(stats::mean(values)));
  CHECK(std::isnan(stats::standard_deviation(std::vector{1.0})));
}

TEST_CASE("a shuffle that ties on paper counts against the group") {
  CHECK(stats::permutation_p(0.3, std::vector{0.1 + 0.2, 0.4, 0.5}) == 0.5);
  CHECK(stats::permutation_p(0.2, std::vector{0.3, 0.4, 0.5}) == 0.25);
}

TEST_CASE("equal subsets are stable, and random ones are not, whatever each stratum's rate") {
  CHECK(stats::stability(std::array{stats::PickCounts{5, 0, 0, 5}}, 5) == 1);
  Random random(3);
  std::array strata{stats::PickCounts(3000), stats::PickCounts(3000)};
  for (int subset = 0; subset < 10; ++subset) {
    for (auto& count : strata[0]) count += random.uniform() < 0.5 ? 1 : 0;
    for (auto& count : strata[1]) count += random.uniform() < 0.02 ? 1 : 0;
  }
  CHECK(std::abs(stats::stability(strata, 10)) < 0.02);
}

TEST_CASE("the tail of a count of unlike events") {
  CHECK(stats::at_least(std::vector{0.5, 0.25}) == std::vector{1.0, 0.625, 0.125});
}
