#pragma once

#include <string>
#include <vector>

#include "report/accuracies.hpp"
#include "report/verdicts.hpp"

namespace modalfront::report {

/// How often something cast a study's predictions.
struct ModelCount {
  std::string model;
  std::uint64_t folds = 0;
};

/// A combinations study's figures. It points into the results, which must outlive it.
struct CombinationsResult {
  CombinationsResult(const study::Results& results, const study::Study& of);

  const study::Design& design;
  const study::Study& study;
  study::Combinations combinations;
  std::vector<Judgement> judgements;
  std::vector<LevelResult> levels;

  /// Null while a verdict task is missing.
  const Judgement* overall() const;
  /// All its classes are served by the same models, so each is judged as all are overall.
  bool has_one_problem() const;
  /// "audio+lyrics".
  std::string set_name(std::size_t set) const;
  /// " in study “name”", unless it is the only combinations study.
  std::string scope() const;
};

/// Over these sets' finished folds; the most frequent first.
std::vector<ModelCount> count_models(std::span<const SetResult> sets);

}  // namespace modalfront::report
