#include "modalfront/search/evolution.hpp"

#include <cmath>

#include "search/spaces.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using namespace modalfront::search;

namespace {

/// Every third column helps, and every other one harms.
Assessment toy_fitness(const Bitset& subset) {
  std::uint32_t wrong = 0;
  for (std::size_t column = 0; column < subset.size(); ++column) {
    wrong += subset.test(column) == (column % 3 == 0) ? 0 : 1;
  }
  return {{1000, 1000, wrong, wrong}};
}

}  // namespace

TEST_CASE("the first population is a tenth pure, a tenth group-free, and otherwise spread") {
  const Space space = space_with(2000, 6000);
  const Bitset group(space.columns, space.inside);
  Random random(1);
  const auto subsets = first_population(space, 500, random);
  std::array<int, 4> quarters{};
  for (std::size_t i = 0; i < subsets.size(); ++i) {
    const auto inside = static_cast<double>(subsets[i].count_common(group));
    const double outside = static_cast<double>(subsets[i].count()) - inside;
    CHECK(std::max(inside / 2000, outside / 6000) == Approx(0.5).margin(0.05));
    CHECK(subsets[i].members().back() < 8000);
    if (i < 100) {
      CHECK((i < 50 ? outside : inside) == 0);
    } else {
      ++quarters[static_cast<std::size_t>(3.999 * inside / (inside + outside))];
    }
  }
  for (const int count : quarters) CHECK(count == Approx(100).margin(30));
}

TEST_CASE("the smallest population has a pure and a group-free subset, even of one column each") {
  for (Seed seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const auto subsets = first_population(space_with(1, 1), 2, random);
    CHECK(subsets[0].members() == std::vector<std::uint32_t>{0});
    CHECK(subsets[1].members() == std::vector<std::uint32_t>{1});
  }
}

TEST_CASE("mutation flips each eligible bit independently, with probability strength / N") {
  const Space space = space_with(30, 70);
  const double strength = GENERATE(0.5, 8.0, 60.0);
  const Mutation mutation(space, strength);
  Random random(5);
  const int trials = 20'000;
  const Bitset parent(space.columns, space.inside);
  std::vector<int> flips(space.columns);
  double squares = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Bitset child = parent;
    mutation.apply(child, random);
    double count = 0;
    for (std::size_t bit = 0; bit < space.columns; ++bit) {
      flips[bit] += child.test(bit) != parent.test(bit) ? 1 : 0;
      count += child.test(bit) != parent.test(bit) ? 1 : 0;
    }
    squares += (count - strength) * (count - strength);
  }
  const double rate = strength / 100;
  for (std::size_t bit = 0; bit < space.columns; ++bit) {
    const double margin = 4.5 * std::sqrt(trials * rate * (1 - rate));
    CHECK(flips[bit] == (bit < 100 ? Approx(trials * rate).margin(margin) : Approx(0)));
  }
  CHECK(squares / trials == Approx(strength * (1 - rate)).epsilon(0.06));
}

TEST_CASE("a subset that mutation empties gets one column") {
  const Space space = space_with(1, 1);
  Bitset subset(space.columns, std::vector<std::uint32_t>{0, 1});
  Random random(1);
  Mutation(space, 64).apply(subset, random);
  CHECK(subset.count() == 1);
}

TEST_CASE("the default strength is the published rate, and at least one flip") {
  CHECK(default_strength(space_with(908, 1895)) == Approx(64.469));
  CHECK(default_strength(space_with(8, 5)) == 1);
}

TEST_CASE("a search improves, and never loses its best pure subset") {
  const Goal goal = GENERATE(Goal::most_share, Goal::least_share);
  const std::uint32_t population = GENERATE(2, 20);
  const double pure_share = goal == Goal::most_share ? 1 : 0;
  Evolution evolution(space_with(20, 40), {goal, population, 1000, 1.5, 7});
  while (evolution.state().evaluations < population) evolution.step(toy_fitness);
  const Objectives first_pure = evolution.objectives().back();
  Objectives pure = first_pure;
  while (!evolution.is_done()) {
    evolution.step(toy_fitness);
    const Objectives now = evolution.objectives().back();
    REQUIRE(now.share == pure_share);
    REQUIRE(now.error <= pure.error);
    pure = now;
  }
  CHECK(evolution.state().evaluations == population + 1000);
  CHECK(evolution.state().members.size() == population);
  CHECK(pure.error < first_pure.error);
}
