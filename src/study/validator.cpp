#include "modalfront/study/validator.hpp"

#include <algorithm>

namespace modalfront::study {

namespace {

constexpr std::size_t few_columns = 256;
constexpr std::size_t most_known = 32'768;
constexpr std::size_t megabyte = 1 << 20;

}  // namespace

Footprint footprint_of(const Design& design, const data::Split& split) {
  const std::size_t columns = design.outline.columns.size();
  const std::size_t queries = split.validation.items.size() + split.test.items.size();
  const std::size_t rows =
      (12 * columns + 600) * split.train.items.size() + (10 * columns + 40) * queries;
  // A thread stays under 100 MB at the paper's sizes, and a short search takes only what it can
  // fill.
  const SearchSettings& search = design.experiment.search;
  const std::size_t trees =
      std::size_t{search.population + search.generations} * design.experiment.forest.trees;
  return {rows + 8 * megabyte, std::min(512 * trees, (rows < 16 * megabyte ? 64 : 32) * megabyte)};
}

Validator::Validator(const Problem& problem, const learn::ForestOptions& options)
    : problem_(problem), forest_(problem.training, problem.validation, options) {}

Confusion Validator::operator()(const Bitset& subset) {
  const auto evaluate = [&] {
    return learn::confusion(forest_.vote(subset), problem_.split.validation.positive);
  };
  if (subset.size() > few_columns) return evaluate();
  if (const auto found = known_.find(subset); found != known_.end()) return found->second;
  if (known_.size() == most_known) known_.clear();
  return known_.emplace(subset, evaluate()).first->second;
}

}  // namespace modalfront::study
