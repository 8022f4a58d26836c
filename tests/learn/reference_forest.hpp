// The forest as the method states it, with no thought for speed: it copies rows, sorts values,
// takes logarithms and keeps its trees. It shares only the random draws with the real one.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include "learn/order.hpp"
#include "modalfront/learn/forest.hpp"

namespace reference {

using namespace modalfront;

struct Problem {
  Eigen::MatrixXd train;
  std::vector<std::uint8_t> labels;
  std::size_t classes = 2;
  Eigen::MatrixXd queries;
};

/// A node's order of the subset's columns.
inline std::vector<std::uint32_t> column_order(const learn::Ring& ring, Seed node,
                                               const Bitset& subset) {
  std::vector<std::uint32_t> order;
  for (std::uint64_t position = 0; position < ring.size; ++position) {
    const auto column =
        ring.column_in[(ring.start(node) + position * ring.stride(node)) % ring.size];
    if (column < subset.size() && subset.test(column)) order.push_back(column);
  }
  return order;
}

using Counts = std::vector<std::uint64_t>;

struct Tree {
  Counts counts;
  std::uint32_t column = 0;
  double threshold = 0;
  std::unique_ptr<Tree> left;
  std::unique_ptr<Tree> right;
};

/// Entropy times the number of rows.
inline double impurity(const Counts& counts) {
  const auto all = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  double sum = 0;
  for (const auto count : counts) {
    if (count > 0) sum -= static_cast<double>(count) * std::log2(static_cast<double>(count) / all);
  }
  return sum;
}

/// `rows` has a row as often as the bootstrap drew it.
inline std::unique_ptr<Tree> grow(const Problem& problem, const Bitset& subset,
                                  const learn::Ring& ring, std::vector<int> rows, Seed seed) {
  auto tree = std::make_unique<Tree>();
  tree->counts.resize(problem.classes);
  for (const int row : rows) ++tree->counts[problem.labels[row]];
  const double before = impurity(tree->counts);
  if (before == 0) return tree;

  const auto order = column_order(ring, seed, subset);
  const auto k = static_cast<std::size_t>(std::log2(static_cast<double>(order.size()))) + 1;
  const double rounding = 1e-9;
  double best = 0;
  for (std::size_t drawn = 0; drawn < order.size() && (drawn < k || best == 0); ++drawn) {
    const auto values = problem.train.col(order[drawn]);
    std::sort(rows.begin(), rows.end(), [&](int a, int b) { return values[a] < values[b]; });
    Counts left(problem.classes);
    Counts right = tree->counts;
    for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
      ++left[problem.labels[rows[i]]];
      --right[problem.labels[rows[i]]];
      const double low = values[rows[i]];
      const double high = values[rows[i + 1]];
      if (low == high) continue;
      if (const double gain = before - impurity(left) - impurity(right); gain > best + rounding) {
        best = gain;
        tree->column = order[drawn];
        tree->threshold = low / 2 + high / 2 > low ? low / 2 + high / 2 : high;
      }
    }
  }
  if (best == 0) return tree;

  std::vector<int> left;
  std::vector<int> right;
  for (const int row : rows) {
    (problem.train(row, tree->column) < tree->threshold ? left : right).push_back(row);
  }
  tree->left = grow(problem, subset, ring, left, learn::child_seed(seed, 0));
  tree->right = grow(problem, subset, ring, right, learn::child_seed(seed, 1));
  return tree;
}

inline learn::Votes vote(const Problem& problem, const Bitset& subset,
                         const learn::ForestOptions& options) {
  const auto queries = static_cast<std::size_t>(problem.queries.rows());
  learn::Votes votes{queries, problem.classes, options.trees, Counts(queries * problem.classes)};
  const learn::Ring ring(subset.size(), options.seed);
  for (std::uint32_t number = 0; number < options.trees; ++number) {
    Random random(learn::bootstrap_seed(options.seed, number));
    std::vector<int> rows(problem.labels.size());
    for (int& row : rows) row = static_cast<int>(random.below(rows.size()));
    const auto tree = grow(problem, subset, ring, rows, learn::root_seed(options.seed, number));
    for (std::size_t query = 0; query < queries; ++query) {
      const Tree* node = tree.get();
      while (node->left) {
        const double value = problem.queries(static_cast<int>(query), node->column);
        node = (value < node->threshold ? node->left : node->right).get();
      }
      const std::uint64_t all = std::reduce(node->counts.begin(), node->counts.end());
      votes.sums[query] += learn::Votes::unit;
      for (std::size_t label = 1; label < problem.classes; ++label) {
        const std::uint64_t part = learn::Votes::unit * node->counts[label] / all;
        votes.sums[label * queries + query] += part;
        votes.sums[query] -= part;
      }
    }
  }
  return votes;
}

}  // namespace reference
