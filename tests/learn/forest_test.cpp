#include "modalfront/learn/forest.hpp"

#include <hwy/targets.h>

#include <array>

#include "learn/problems.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/learn/classifier.hpp"
#include "support/catch.hpp"

using namespace problems;

namespace {

/// On every instruction set; without reuse, with a memo that keeps filling up, and with a roomy
/// one.
void require_reference_votes(const Shape& shape, std::uint32_t trees, std::size_t count,
                             Seed seed) {
  CAPTURE(shape.rows, shape.columns, shape.classes, shape.queries, shape.kinds, shape.gap, trees,
          seed);
  Random random(seed);
  const reference::Problem problem = make_problem(shape, random);
  const auto subsets = drifting_subsets(shape.columns, count, random);
  std::vector<learn::Votes> expected;
  expected.reserve(count);
  for (const Bitset& subset : subsets) {
    expected.push_back(reference::vote(problem, subset, {seed, trees}));
  }

  hwy::SetSupportedTargetsForTest(0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const std::string name = hwy::TargetName(target);
    REQUIRE(learn::simd_target() == name);
    const learn::Training training(problem.train, problem.labels, problem.classes);
    const learn::Queries queries(problem.queries);
    const learn::Model model(training, subsets[0], {"forest", seed, trees});
    REQUIRE((model.vote(columns_of(problem.queries, subsets[0])) == expected[0]));
    for (const std::size_t reuse_bytes : {0, 30'000, 4'000'000}) {
      learn::Forest forest(training, queries, {seed, trees, reuse_bytes});
      for (std::size_t i = 0; i < (reuse_bytes == 0 ? count : 3 * count); ++i) {
        CAPTURE(name, reuse_bytes, i);
        REQUIRE((forest.vote(subsets[i % count]) == expected[i % count]));
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace

TEST_CASE("the forest equals the reference at every small number of rows") {
  for (int rows = 1; rows <= 80; ++rows) {
    require_reference_votes({rows, 1 + rows * 7 % 23, 2, 1 + rows * 13 % 140}, 5, 4, rows);
  }
}

TEST_CASE("the forest equals the reference where ranks and keys widen") {
  for (const int rows : {128, 210, 255, 256, 257, 410, 1000, 4095, 4096}) {
    require_reference_votes({rows, 30, 2, 300}, 3, 2, rows);
  }
}

TEST_CASE("the forest equals the reference when columns all but part the classes") {
  for (const double gap : {0.99, -0.99, 2.0}) {
    for (const int rows : {255, 511, 1023, 4095}) {
      require_reference_votes({rows, 24, 2, 200, 8, gap}, 4, 2, rows);
    }
    require_reference_votes({300, 24, 3, 200, 8, gap}, 4, 2, 1);
  }
}

TEST_CASE("the forest equals the reference on more rows than 16 bits can rank") {
  require_reference_votes({66'000, 3, 2, 20}, 1, 1, 3);
}

TEST_CASE("the forest equals the reference on one column of any kind") {
  for (Seed seed = 1; seed <= 24; ++seed) require_reference_votes({60, 1}, 10, 1, seed);
}

TEST_CASE("the forest equals the reference on dense and sparse subsets of many columns") {
  for (Seed seed = 1; seed <= 12; ++seed) {
    require_reference_votes({40, seed % 2 == 0 ? 2803 : 1024}, 6, 6, seed);
  }
  require_reference_votes({20, 70'000}, 2, 2, 1);
}

TEST_CASE("the forest equals the reference when most draws give no gain") {
  for (Seed seed = 1; seed <= 12; ++seed) {
    require_reference_votes({50, 40, 2, 70, 1 + seed % 3}, 8, 3, seed);
  }
}

TEST_CASE("the forest equals the reference on many classes") {
  for (const std::size_t classes : {3, 4, 10, 256}) {
    for (const int rows : {5, 40, 300}) {
      require_reference_votes({rows, 12, classes}, 4, 3, classes + rows);
    }
  }
}

TEST_CASE("the forest equals the reference when its trees grow in several batches") {
  require_reference_votes({30, 5, 3, 3000}, 200, 1, 1);
}

TEST_CASE("the forest equals the reference when a bootstrap draws one row eight times") {
  const std::size_t rows = 100;
  const auto most_draws = [&](Seed seed) {
    Random random(learn::bootstrap_seed(seed, 0));
    std::vector<int> draws(rows);
    for (std::size_t draw = 0; draw < rows; ++draw) ++draws[random.below(rows)];
    return std::ranges::max(draws);
  };
  Seed seed = 1;
  while (most_draws(seed) < 8) ++seed;
  require_reference_votes({rows, 6}, 1, 4, seed);
}

TEST_CASE("probabilities are the leaves' frequencies, and a tie goes to the lower class") {
  const std::uint64_t unit = learn::Votes::unit;
  const learn::Votes votes{2, 2, 2, {unit, unit / 2, unit, 3 * unit / 2}};
  CHECK(votes.winner(0) == 0);
  CHECK(votes.winner(1) == 1);
  CHECK(votes.probability(1, 1) == 0.75);
  CHECK(learn::confusion(votes, std::array<std::uint8_t, 2>{1, 0}) == Confusion{1, 1, 1, 1});
  CHECK(learn::confusion(votes, std::array<std::uint8_t, 2>{0, 1}) == Confusion{1, 1, 0, 0});
}

TEST_CASE("the forest refuses what it cannot learn from") {
  const Eigen::MatrixXd values = Eigen::MatrixXd::Identity(2, 2);
  CHECK_THROWS_AS(learn::Training(values, {0, 1}, 257), InputError);
  CHECK_THROWS(learn::Training(values, {0, 2}, 2));
  CHECK_THROWS(learn::Training(values * std::nan(""), {0, 1}, 2));
  const learn::Training training(values, {0, 1}, 2);
  const learn::Queries queries(values);
  CHECK_THROWS_AS(learn::Forest(training, queries, {.trees = 0}), InputError);
  CHECK_THROWS(learn::Forest(training, queries, {}).vote(Bitset(2)));
}
