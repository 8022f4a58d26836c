#include "modalfront/study/validator.hpp"

#include <algorithm>

namespace modalfront::study {

namespace {

constexpr std::size_t few_columns = 256;
constexpr std::size_t most_known = 32'768;
constexpr std::size_t megabyte = 1 << 20;

/// Counts in parts of an item. An item is wholly right when its own class has 5/8 of the votes,
/// wholly wrong at 3/8, and partly so between.
Confusion graded_confusion(const learn::Votes& votes, std::span<const std::uint8_t> labels) {
  constexpr std::int64_t parts = 250;
  const double per_vote = 1000 / static_cast<double>(votes.trees * learn::Votes::unit);
  std::uint32_t positives = 0;
  std::uint32_t all_positive_parts = 0;
  std::uint32_t right_positive_parts = 0;
  for (std::size_t row = 0; row < votes.rows; ++row) {
    const auto sum = static_cast<double>(static_cast<std::int64_t>(votes.sum(row, 1)));
    const auto part = static_cast<std::uint32_t>(
        std::clamp(static_cast<std::int64_t>(sum * per_vote) - 375, std::int64_t{0}, parts));
    positives += labels[row] * std::uint32_t{parts};
    all_positive_parts += part;
    right_positive_parts += labels[row] * part;
  }
  return {positives, static_cast<std::uint32_t>(votes.rows * parts) - positives,
          positives - right_positive_parts, all_positive_parts - right_positive_parts};
}

}  // namespace

Footprint footprint_of(const Design& design, const data::Split& split) {
  const std::size_t columns = design.outline.columns.size();
  const std::size_t queries = split.validation.items.size() + split.test.items.size();
  const std::size_t rows = ready_bytes(split.train.items.size(), queries, columns);
  // A thread stays under 100 MB at the paper's sizes, and a short search takes only what it can
  // fill.
  const SearchSettings& search = design.experiment.search;
  const std::size_t trees =
      std::size_t{search.population + search.generations} * design.experiment.forest.trees;
  return {rows + 8 * megabyte, std::min(512 * trees, (rows < 16 * megabyte ? 64 : 32) * megabyte)};
}

learn::ClassifierOptions validator_options(const Design& design, const Task& task) {
  Scoring scoring = scoring_of(design, task);
  scoring.classifier.reuse_bytes = footprint_of(design, scoring.split).reuse;
  return scoring.classifier;
}

Validator::Validator(const Problem& problem, const learn::ClassifierOptions& options)
    : problem_(problem), voter_(problem.training, problem.validation, options) {}

search::Assessment Validator::operator()(const Bitset& subset) {
  const auto evaluate = [&] {
    const learn::Votes& votes = voter_.vote(subset);
    const std::vector<std::uint8_t>& labels = problem_.split.validation.positive;
    return search::Assessment{learn::confusion(votes, labels), graded_confusion(votes, labels)};
  };
  if (subset.size() > few_columns) return evaluate();
  if (const auto found = known_.find(subset); found != known_.end()) return found->second;
  if (known_.size() == most_known) known_.clear();
  return known_.emplace(subset, evaluate()).first->second;
}

}  // namespace modalfront::study
