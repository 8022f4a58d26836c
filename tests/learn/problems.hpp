// Generated rows with every kind of awkward column, and subsets of them.
#pragma once

#include <array>
#include <limits>

#include "learn/reference_forest.hpp"

namespace problems {

using namespace modalfront;

struct Shape {
  int rows;
  int columns;
  std::size_t classes = 2;
  int queries = 70;
  /// The columns' kinds are drawn from the first so many of `value_of`'s.
  std::size_t kinds = 8;
  /// How far apart the classes lie in a telling column, where each is 1 wide.
  double gap = 0.3;
};

inline double value_of(std::size_t kind, double shift, Random& random) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr std::array extremes{-infinity, -1.7e308, -1e300, -5e-324, -0.0,    0.0,
                                5e-324,    1e-310,   1e300,  1.7e308, infinity};
  const double informative = random.uniform() + shift;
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

inline reference::Problem make_problem(const Shape& shape, Random& random) {
  const int all = shape.rows + shape.queries;
  std::vector<std::uint8_t> labels(all);
  for (auto& label : labels) label = static_cast<std::uint8_t>(random.below(shape.classes));
  Eigen::MatrixXd values(all, shape.columns);
  for (int column = 0; column < shape.columns; ++column) {
    const std::size_t kind = random.below(shape.kinds);
    for (int row = 0; row < all; ++row) {
      values(row, column) = value_of(kind, shape.gap * (labels[row] % 3), random);
    }
  }
  labels.resize(shape.rows);
  return {values.topRows(shape.rows), labels, shape.classes, values.bottomRows(shape.queries)};
}

inline Bitset every_column(std::size_t columns) {
  Bitset all(columns);
  for (std::size_t column = 0; column < columns; ++column) all.set(column);
  return all;
}

inline Eigen::MatrixXd columns_of(const Eigen::MatrixXd& values, const Bitset& subset) {
  return values(Eigen::indexing::all, subset.members());
}

/// Subsets that drift as a search's do, and come back, so that remembered nodes get used.
inline std::vector<Bitset> drifting_subsets(std::size_t columns, std::size_t count,
                                            Random& random) {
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

}  // namespace problems
