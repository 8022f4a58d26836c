#include "report/combinations.hpp"

#include <algorithm>
#include <map>

#include "report/text.hpp"

namespace modalfront::report {

CombinationsResult::CombinationsResult(const study::Results& results, const study::Study& of)
    : design(results.design),
      study(of),
      combinations(design, of),
      judgements(judge(results, of)),
      levels(measure_levels(results, of)) {}

const Judgement* CombinationsResult::overall() const {
  return !judgements.empty() && judgements.front().overall ? &judgements.front() : nullptr;
}

bool CombinationsResult::has_one_problem() const {
  return std::ranges::all_of(study.classes, [&](const std::string& name) {
    return study::modelled_class(design.outline, name) ==
           study::modelled_class(design.outline, study.classes[0]);
  });
}

std::string CombinationsResult::set_name(std::size_t set) const {
  return name_of(study, combinations.sets()[set]);
}

std::string CombinationsResult::scope() const {
  return design.cross_validations.size() == 1 ? "" : " in study " + in_quotes(study.name);
}

std::vector<ModelCount> count_models(std::span<const SetResult> sets) {
  std::map<std::string, std::uint64_t> folds;
  for (const SetResult& set : sets) {
    for (const study::Result* result : set.tasks) ++folds[result->predictions[0].model];
  }
  std::vector<ModelCount> counts;
  counts.reserve(folds.size());
  for (const auto& [model, count] : folds) counts.push_back({model, count});
  std::ranges::stable_sort(counts, std::greater<>(), &ModelCount::folds);
  return counts;
}

}  // namespace modalfront::report
