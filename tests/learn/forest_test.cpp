#include "modalfront/learn/forest.hpp"

#include <hwy/targets.h>

#include <array>
#include <limits>

#include "learn/reference_forest.hpp"
#include "modalfront/core/error.hpp"
#include "support/catch.hpp"

using namespace modalfront;

namespace {

struct Shape {
  int rows;
  int columns;
  std::size_t classes = 2;
  int queries = 70;
  /// The columns' kinds are drawn from the first so many of `value_of`'s.
  std::size_t kinds = 8;
};

double value_of(std::size_t kind, std::size_t label, Random& random) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr std::array extremes{-infinity, -1.7e308, -1e300, -5e-324, -0.0,    0.0,
                                5e-324,    1e-310,   1e300,  1.7e308, infinity};
  const double informative = random.uniform() + 0.3 * static_cast<double>(label % 3);
  switch (kind) {
    case 0:
      return 7;
    case 1:
      return random.below(20) == 0 ? 1 : 0;
    case 2:
      return std::floor(4 * informative);
    case 3:
      return extremes[random.below(extremes.size())];
    case 4:
      return 1 + 0x1p-52 * std::floor(9 * informative);  // Neighbouring doubles.
    case 5:
      return random.uniform();
    default:
      return informative;
  }
}

reference::Problem make_problem(const Shape& shape, Random& random) {
  const int all = shape.rows + shape.queries;
  std::vector<std::uint8_t> labels(all);
  for (auto& label : labels) label = static_cast<std::uint8_t>(random.below(shape.classes));
  Eigen::MatrixXd values(all, shape.columns);
  for (int column = 0; column < shape.columns; ++column) {
    const std::size_t kind = random.below(shape.kinds);
    for (int row = 0; row < all; ++row) values(row, column) = value_of(kind, labels[row], random);
  }
  labels.resize(shape.rows);
  return {values.topRows(shape.rows), labels, shape.classes, values.bottomRows(shape.queries)};
}

/// Subsets that drift as a search's do, and come back, so that remembered nodes get used.
std::vector<Bitset> drifting_subsets(std::size_t columns, std::size_t count, Random& random) {
  const double rate = std::array{1.0, 0.5, 0.1, 0.002}[random.below(4)];
  std::vector<Bitset> subsets(1, Bitset(columns));
  for (std::size_t column = 0; column < columns; ++column) {
    if (random.uniform() < rate) subsets[0].set(column);
  }
  while (subsets.size() < count) {
    subsets.push_back(subsets[random.below(subsets.size())]);
    for (std::size_t flip = 0; flip <= columns / 200; ++flip) {
      subsets.back().flip(random.below(columns));
    }
  }
  for (Bitset& subset : subsets) {
    if (subset.count() == 0) subset.set(random.below(columns));
  }
  return subsets;
}

/// On every instruction set; without reuse, with a memo that keeps filling up, and with a roomy
/// one.
void require_reference_votes(const Shape& shape, std::uint32_t trees, std::size_t count,
                             Seed seed) {
  CAPTURE(shape.rows, shape.columns, shape.classes, shape.queries, shape.kinds, trees, seed);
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

TEST_CASE("the forest equals the reference where ranks widen, and on thousands of rows") {
  for (const int rows : {128, 210, 255, 256, 257, 410, 1000, 3000}) {
    require_reference_votes({rows, 30, 2, 300}, 3, 2, rows);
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
