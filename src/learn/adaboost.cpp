// AdaBoost.M1 (Freund and Schapire, 1996): ten C4.5 trees, each on rows drawn by their weights.
#include <numeric>

#include "learn/arithmetic.hpp"
#include "learn/bootstrap.hpp"
#include "learn/c45.hpp"

namespace modalfront::learn {
namespace {

std::vector<std::uint32_t> draw_by_weight(const std::vector<double>& weights, Random& random) {
  std::vector<double> ends(weights.size());
  std::partial_sum(weights.begin(), weights.end(), ends.begin());
  std::vector<std::uint32_t> draws(weights.size());
  for (std::size_t draw = 0; draw < weights.size(); ++draw) {
    ++draws[std::upper_bound(ends.begin(), ends.end() - 1, random.uniform() * ends.back()) -
            ends.begin()];
  }
  return draws;
}

std::unique_ptr<Fitted> fit_adaboost(Lesson& lesson) {
  const Training& training = lesson.training;
  const auto rows = static_cast<double>(training.rows());
  C45 c45(lesson);
  Random random(derive(lesson.options.seed, "adaboost"));
  std::vector<double> weights(training.rows(), 1 / rows);
  std::vector<bool> is_wrong(training.rows());
  std::vector<Tree> grown;
  std::vector<double> says;
  for (int round = 0; round < 10; ++round) {
    Tree tree = c45.grow(rows_drawn(training, draw_by_weight(weights, random)));
    double error = 0;
    for (std::size_t row = 0; row < weights.size(); ++row) {
      is_wrong[row] = tree.label_at(tree.leaf_of(training, row)) != training.labels()[row];
      if (is_wrong[row]) error += weights[row];
    }
    // Where the original stops, another draw is tried. A tree without errors counts as if it had
    // half of one. One that is wrong half of the time has a say only if none does better.
    const double counted = error > 0 ? error : 0.5 / (rows + 1);
    says.push_back(error < 0.5 ? std::max(0.0, log_of((1 - counted) / counted)) : 0);
    grown.push_back(std::move(tree));
    if (error == 0 || error >= 0.5) continue;
    for (std::size_t row = 0; row < weights.size(); ++row) {
      weights[row] /= 2 * (is_wrong[row] ? error : 1 - error);
    }
  }
  if (std::ranges::max(says) == 0) std::ranges::fill(says, 1);

  const Votes parts = votes_by_weight(says, says.size());
  auto trees = std::make_unique<Trees>(training.classes());
  for (std::size_t i = 0; i < grown.size(); ++i) {
    if (parts.sums[i] > 0) trees->add(grown[i], c45.columns(), parts.sums[i]);
  }
  return trees;
}

}  // namespace

Classifier adaboost_classifier() { return {"adaboost", fit_adaboost, Trees::load}; }

}  // namespace modalfront::learn
