// The grouped search and the selection, on fitness functions whose best subsets are known.
#include <algorithm>
#include <map>
#include <set>

#include "modalfront/search/evolution.hpp"
#include "search/pool.hpp"
#include "search/spaces.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using namespace modalfront::search;

namespace {

/// Pure luck, with many ties, and a graded error that has nothing to do with the counted one.
Assessment lucky_fitness(const Bitset& subset) {
  Random random(Bitset::Hash()(subset));
  const auto wrong = [&] { return static_cast<std::uint32_t>(random.below(20)); };
  return {{20, 20, wrong(), wrong()}, {20, 20, wrong(), wrong()}};
}

}  // namespace

TEST_CASE("a log-uniform number is as likely as its inverse says") {
  const auto [least, most] = GENERATE(std::pair{1, 11}, std::pair{3, 20}, std::pair{4, 4});
  Random random(1);
  std::map<std::size_t, double> counts;
  for (int draw = 0; draw < 100'000; ++draw) ++counts[log_uniform(least, most, random)];
  REQUIRE(std::ssize(counts) == most - least + 1);
  for (const auto& [number, count] : counts) {
    CHECK(count * static_cast<double>(number) == Approx(counts[least] * least).epsilon(0.08));
  }
  CHECK(log_uniform(0, 0, random) == 1);
}

TEST_CASE("a pool adds its best columns, and leaves other columns alone") {
  Space space = space_with(5, 2);
  space.merits = {3, 9, 1, 7, 5, 99, 0};
  const Pool pool(space, space.inside, 1);
  Random random(1);
  Bitset subset(space.columns, std::vector<std::uint32_t>{0, 2, 6});
  pool.change(subset, 2, 0, {best_pick}, random);
  CHECK(subset.members() == std::vector<std::uint32_t>{0, 1, 2, 3, 6});
  pool.change(subset, 9, 9, {}, random);
  CHECK(subset.members() == std::vector<std::uint32_t>{4, 6});
  pool.clear(subset);
  CHECK(subset.members() == std::vector<std::uint32_t>{6});
}

TEST_CASE("a grouped search's front is that of all the subsets it met, and ends in a pure one") {
  const Goal goal = GENERATE(Goal::most_share, Goal::least_share);
  const std::uint32_t population = GENERATE(2, 20);
  const auto [inside, outside] =
      GENERATE(std::pair{1U, 1U}, std::pair{1U, 70U}, std::pair{70U, 1U}, std::pair{30U, 100U});
  const Space space = space_with(inside, outside);
  const Bitset group(space.columns, space.inside);
  Evolution evolution(space, {goal, population, 400, 1, 5, Measure::f1, Method::grouped});
  std::vector<Objectives> met;
  while (!evolution.is_done()) {
    evolution.step([&](const Bitset& subset) {
      REQUIRE(subset.count() > 0);
      REQUIRE(subset.members().back() < space.columns - 10);
      met.push_back(
          {lucky_fitness(subset).counted.error(Measure::f1),
           static_cast<double>(subset.count_common(group)) / static_cast<double>(subset.count())});
      return lucky_fitness(subset);
    });
  }
  const auto front = evolution.objectives();
  CHECK(std::ranges::equal(front, non_dominated(met, goal), [&](Objectives point, std::size_t i) {
    return point.error == met[i].error && point.share == met[i].share;
  }));
  CHECK(front.back().share == (goal == Goal::most_share ? 1 : 0));
}

TEST_CASE("a grouped search hardly ever repeats a subset") {
  Evolution evolution(space_with(8, 20), {.generations = 1000, .method = Method::grouped});
  std::set<std::vector<std::uint32_t>> met;
  while (!evolution.is_done()) {
    evolution.step([&](const Bitset& subset) {
      met.insert(subset.members());
      return lucky_fitness(subset);
    });
  }
  CHECK(met.size() > 1000);
}

TEST_CASE("a selection finds the best subset of every size, when merits only hint at it") {
  // Column 100 k takes 2^(6 - k) errors away, and shares the highest merit with 34 useless ones.
  Space space = space_with(1000, 0);
  for (std::size_t column = 0; column < space.columns; ++column) {
    space.merits.push_back(column % 25 == 0 ? 1 : 0);
  }
  Evolution evolution(
      space, {.goal = Goal::least_share, .seed = GENERATE(1U, 2U), .method = Method::selection});
  while (!evolution.is_done()) {
    evolution.step([](const Bitset& subset) {
      std::uint32_t wrong = 200;
      for (std::size_t k = 0; k < 6; ++k) wrong -= subset.test(100 * k) ? 64U >> k : 0;
      return Assessment{{200, 200, wrong, wrong}};
    });
  }
  const auto front = evolution.front();
  REQUIRE(front.size() == 6);
  std::vector<std::uint32_t> best;
  for (std::uint32_t k = 0; k < 6; ++k) {
    best.push_back(100 * k);
    CHECK(front[5 - k].subset.members() == best);
  }
}

TEST_CASE("a selection from one column works, with fixed columns or without") {
  Space space = space_with(1, 0);
  if (GENERATE(false, true)) space.always = {2, 3};
  Evolution evolution(space, {Goal::least_share, 2, 20, 1, 1, {}, Method::selection});
  while (!evolution.is_done()) evolution.step(lucky_fitness);
  CHECK(evolution.front().back().size == (space.always.empty() ? 1 : 2));
  CHECK(evolution.objectives().back().share == 0);
}
