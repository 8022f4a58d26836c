#include "modalfront/study/validator.hpp"

namespace modalfront::study {

namespace {

constexpr std::size_t few_columns = 256;
constexpr std::size_t most_known = Validator::known_bytes / 128;

}  // namespace

Validator::Validator(const Problem& problem, learn::ForestOptions options)
    : problem_(problem),
      forest_(problem.training, problem.validation, {options.seed, options.trees, reuse_bytes}) {}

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
