#pragma once

#include <unordered_map>

#include "modalfront/study/problem.hpp"
#include "modalfront/study/searches.hpp"

namespace modalfront::study {

/// The memory that a thread takes for the searches of one class and split.
struct Footprint {
  std::size_t rows = 0;   ///< Values with their ranks or codes, and classifiers' scratch space.
  std::size_t reuse = 0;  ///< For remembering work from one subset to the next.
};

Footprint footprint_of(const Design& design, const data::Split& split);

/// The classifier of a run or a null run, with its memory for reuse.
learn::ClassifierOptions validator_options(const Design& design, const Task& task);

/// The fitness of a search: how a subset's classifier does on a problem's validation rows.
class Validator {
 public:
  /// The problem must outlive it.
  Validator(const Problem& problem, const learn::ClassifierOptions& options);

  search::Assessment operator()(const Bitset& subset);

 private:
  const Problem& problem_;
  learn::Voter voter_;
  /// Among few columns, a search meets most subsets many times.
  std::unordered_map<Bitset, search::Assessment, Bitset::Hash> known_;
};

}  // namespace modalfront::study
