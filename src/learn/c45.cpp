#include "learn/c45.hpp"

#include <cmath>
#include <numeric>

#include "learn/arithmetic.hpp"
#include "learn/bootstrap.hpp"

namespace modalfront::learn {
namespace {

/// The errors of a leaf, at the upper end of their 25% confidence limit.
double pessimistic_errors(double rows, double errors) {
  if (errors == 0) return rows * (1 - exp_of(log_of(0.25) / rows));
  constexpr double z = 0.6744897501960817;
  const double rate = (errors + 0.5) / rows;
  const double margin = z * std::sqrt(rate * (1 - rate) / rows + z * z / (4 * rows * rows));
  return rows * (rate + z * z / (2 * rows) + margin) / (1 + z * z / rows);
}

std::unique_ptr<Fitted> fit_tree(Lesson& lesson) {
  const Training& training = lesson.training;
  C45 c45(lesson);
  auto trees = std::make_unique<Trees>(training.classes());
  trees->add(c45.grow(rows_drawn(training, std::vector<std::uint32_t>(training.rows(), 1))),
             c45.columns());
  return trees;
}

}  // namespace

C45::C45(const Lesson& lesson)
    : space_(lesson.training), columns_(lesson.subset.members()), candidates_(columns_.size()) {
  space_.sides.resize(columns_.size());
}

Tree C45::grow(std::vector<Row> rows) {
  std::vector<Choice> choices;
  Tree tree = grow_tree(space_.training, std::move(rows), 0, [&](auto nodes) {
    choices.clear();
    for (const Node* node : nodes) choices.push_back(choose(*node));
    return std::span<const Choice>(choices);
  });
  prune(tree);
  return tree;
}

Choice C45::choose(const Node& node) {
  std::uint32_t all = 0;
  for (const Row row : node.row_span()) all += weight_of(row);
  const auto tenth = static_cast<std::uint32_t>(10 * space_.training.classes());
  space_.least_side = std::clamp<std::uint32_t>((all + tenth - 1) / tenth, 2, 25);
  if (all < 2 * space_.least_side) return {};
  for (std::uint32_t i = 0; i < columns_.size(); ++i)
    candidates_[i] = {&node, 0, 0, columns_[i], i};
  kernels_.score(space_, candidates_);

  // A column pays for the choice among its thresholds.
  const Information* table = space_.k_log_k.data();
  double sum = 0;
  double useful = 0;
  for (Candidate& candidate : candidates_) {
    if (candidate.gain == 0) continue;
    const std::uint32_t thresholds = space_.sides[candidate.draw].thresholds;
    candidate.gain -= std::min(candidate.gain, table[thresholds] / thresholds);
    sum += static_cast<double>(candidate.gain);
    useful += candidate.gain > 0 ? 1 : 0;
  }
  if (useful == 0) return {};

  // The best ratio wins, among gains of at least the mean less a thousandth of a bit a row.
  const double enough = sum / useful - 0.001 * all * static_cast<double>(table[2]) / 2;
  Choice best{};
  double best_ratio = 0;
  for (const Candidate& candidate : candidates_) {
    const auto gain = static_cast<double>(candidate.gain);
    if (gain == 0 || gain < enough) continue;
    const std::uint32_t left = space_.sides[candidate.draw].left;
    const double ratio = gain / static_cast<double>(table[all] - table[left] - table[all - left]);
    if (ratio > best_ratio) {
      best_ratio = ratio;
      best = {true, 0, candidate.column, candidate.rank};
    }
  }
  return best;
}

void C45::prune(Tree& tree) const {
  struct Errors {
    double seen;
    double feared;
  };
  std::vector<Errors> errors(tree.forks.size());
  for (std::size_t at = errors.size(); at-- > 0;) {
    const auto weights = tree.weights_at(at);
    const double rows = std::reduce(weights.begin(), weights.end());
    const double seen = rows - std::ranges::max(weights);
    errors[at] = {seen, pessimistic_errors(rows, seen)};
    std::uint32_t& left = tree.forks[at].left;
    if (left == 0) continue;
    const Errors below{errors[left].seen + errors[left + 1].seen,
                       errors[left].feared + errors[left + 1].feared};
    if (below.seen < seen && below.feared + 0.1 < errors[at].feared) {
      errors[at] = below;
    } else {
      left = 0;
    }
  }
}

Classifier tree_classifier() { return {"tree", fit_tree, Trees::load}; }

}  // namespace modalfront::learn
