#include "study/combiner.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "modalfront/study/problem.hpp"
#include "study/stopwatch.hpp"

namespace modalfront::study {

std::optional<Result> Combiner::run(const Task& task, const Control& control) {
  const Study& study = study_of(plan_.design, task);
  if (task.kind == TaskKind::combination) return run_combination(task, study);
  models_.reset();
  return run_verdict(task, study, control);
}

Result Combiner::run_combination(const Task& task, const Study& study) {
  const Stopwatch stopwatch;
  Task fold = task;
  fold.group.clear();
  if (!models_ || fold != prepared_for_) {
    models_.emplace(plan_, study, rows_of(plan_.design, task));
    prepared_for_ = std::move(fold);
    sets_.clear();
    const Combinations combinations(plan_.design, study);
    for (const GroupSet& set : combinations.sets()) sets_[name_of(study, set)] = set;
  }
  Result result;
  result.task = task;
  result.predictions.push_back(models_->predict(sets_.at(task.group)));
  result.evaluations = 1;
  result.seconds = stopwatch.seconds();
  return result;
}

std::optional<Result> Combiner::run_verdict(const Task& task, const Study& study,
                                            const Control& control) {
  const Stopwatch stopwatch;
  Result result;
  result.task = task;
  if (!control.resume.empty()) {
    std::istringstream stream(control.resume);
    cereal::BinaryInputArchive{stream}(result.seconds, result.predictions);
  }
  const Combinations combinations(plan_.design, study);
  VerdictModels models(plan_, study, rows_of(plan_.design, task),
                       cross_validation_of(plan_.design, task.study).folds[task.repetition - 1]);
  while (result.predictions.size() < combinations.sets().size()) {
    result.predictions.push_back(models.predict(combinations.sets()[result.predictions.size()]));
    if (!control.wants_checkpoint || !control.wants_checkpoint()) continue;
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(result.seconds + stopwatch.seconds(), result.predictions);
    if (!control.save(std::move(stream).str())) return std::nullopt;
  }
  result.evaluations = static_cast<std::uint32_t>(result.predictions.size());
  result.seconds += stopwatch.seconds();
  return result;
}

}  // namespace modalfront::study
