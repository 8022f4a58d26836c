#include "modalfront/study/validator.hpp"

namespace modalfront::study {

Validator::Validator(const Problem& problem, learn::ForestOptions options)
    : problem_(problem),
      forest_(problem.training, problem.validation, {options.seed, options.trees, reuse_bytes}) {}

Confusion Validator::operator()(const Bitset& subset) {
  if (const auto found = known_.find(subset); found != known_.end()) return found->second;
  const std::size_t bytes_each = 112 + subset.words().size_bytes();
  if (known_.size() * bytes_each > known_bytes) known_.clear();
  const Confusion confusion =
      learn::confusion(forest_.vote(subset), problem_.split.validation.positive);
  known_.emplace(subset, confusion);
  return confusion;
}

}  // namespace modalfront::study
