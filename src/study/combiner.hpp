#pragma once

#include <map>
#include <optional>

#include "modalfront/study/runner.hpp"
#include "study/fold_models.hpp"

namespace modalfront::study {

/// A runner of combination and verdict tasks. It keeps the rows of the last combination task, which
/// serve every set of groups in that fold.
class Combiner {
 public:
  explicit Combiner(const Plan& plan) : plan_(plan) {}

  std::optional<Result> run(const Task& task, const Control& control);

 private:
  Result run_combination(const Task& task, const Study& study);
  std::optional<Result> run_verdict(const Task& task, const Study& study, const Control& control);

  const Plan& plan_;
  Task prepared_for_;  ///< Without its group.
  std::optional<PooledModels> models_;
  std::map<std::string, GroupSet> sets_;  ///< By name.
};

}  // namespace modalfront::study
