#include "modalfront/study/runner.hpp"

#include <algorithm>

#include "modalfront/core/memory.hpp"
#include "modalfront/study/validator.hpp"
#include "study/checkpoint.hpp"
#include "study/combiner.hpp"
#include "study/permutation.hpp"
#include "study/stopwatch.hpp"

namespace modalfront::study {
namespace {

/// A task on its way to a result.
class Attempt {
 public:
  Attempt(const Task& task, const Control& control) : control_(control) {
    if (!control.resume.empty()) unfinished_ = checkpoint_from(control.resume);
    unfinished_.partial.task = task;
  }

  Result& result() { return unfinished_.partial; }
  void resume(search::Evolution& evolution) {
    if (!control_.resume.empty()) evolution.restore(std::move(unfinished_.search));
  }

  /// Saves a checkpoint if one is wanted.
  bool may_go_on(const search::State& search = {}) const {
    if (!control_.wants_checkpoint || !control_.wants_checkpoint()) return true;
    Unfinished checkpoint{unfinished_.partial, search};
    checkpoint.partial.seconds += stopwatch_.seconds();
    return control_.save(checkpoint_bytes(std::move(checkpoint)));
  }

  Result finish(std::size_t evaluations) {
    result().evaluations = static_cast<std::uint32_t>(evaluations);
    result().seconds += stopwatch_.seconds();
    return std::move(result());
  }

 private:
  const Control& control_;
  Unfinished unfinished_;
  Stopwatch stopwatch_;
};

void trace_if_due(const search::Evolution& evolution, std::vector<Progress>& trace) {
  const search::Options& options = evolution.options();
  const std::uint32_t evaluations = evolution.state().evaluations;
  const std::size_t steps = std::clamp<std::size_t>(options.generations, 1, 25);
  if (evaluations != options.population + trace.size() * options.generations / steps) return;
  const auto points = evolution.objectives();
  trace.push_back(
      {evaluations, static_cast<float>(search::hypervolume(points, options.goal)),
       static_cast<float>(std::ranges::min(points, {}, &search::Objectives::error).error)});
}

std::optional<Result> run_permutations(const Plan& plan, const Task& task, Attempt& attempt) {
  std::vector<Confusion>& done = attempt.result().permutations;
  while (done.size() <= plan.design.experiment.search.permutations) {
    done.push_back(test_permutation(plan, task, static_cast<std::uint32_t>(done.size())));
    if (!attempt.may_go_on()) return std::nullopt;
  }
  return attempt.finish(done.size());
}

}  // namespace

struct Runner::State {
  const Plan& plan;
  /// The last run, if the problem and the validator are still its own.
  std::optional<Task> prepared_for;
  std::optional<Problem> problem;
  std::optional<Validator> validator;
  std::optional<Combiner> combiner = {};

  void prepare(const Task& task) {
    const std::optional<Task> last = std::exchange(prepared_for, std::nullopt);
    const bool is_real = task.kind == TaskKind::run;
    const bool same_rows =
        is_real && last && last->class_name == task.class_name && last->split == task.split;
    if (!same_rows) {
      validator.reset();
      problem.reset();
      // The next rows seldom fit into the holes that these leave. Small holes are not worth the
      // time.
      const data::Split& split = split_of(plan.design, task);
      if (footprint_of(plan.design, split).rows > 24 << 20) return_freed_memory();
      problem.emplace(make_problem(plan, split, shuffle_of(task)));
    }
    const learn::ClassifierOptions options = validator_options(plan.design, task);
    if (!same_rows || last->repetition != task.repetition ||
        scoring_of(plan.design, *last).classifier.name != options.name) {
      validator.emplace(*problem, options);
    }
    if (is_real) prepared_for = task;
  }

  Shuffle shuffle_of(const Task& task) const {
    if (task.kind != TaskKind::null_run) return {};
    const Seed seed = derive(plan.design.experiment.seed, "null run", task.class_name, task.split,
                             task.group, task.repetition);
    return {group_named(plan.design, task.group).columns,
            shuffle_blocks(plan.design.outline, seed)};
  }

  std::optional<Result> run_search(const Task& task, Attempt& attempt) {
    prepare(task);
    const bool is_real = task.kind == TaskKind::run;
    search::Evolution evolution = evolution_of(plan.design, task, problem->training);
    attempt.resume(evolution);
    const search::Fitness fitness = std::ref(*validator);
    while (!evolution.is_done()) {
      evolution.step(fitness);
      if (is_real) trace_if_due(evolution, attempt.result().trace);
      if (!attempt.may_go_on(evolution.state())) return std::nullopt;
    }

    learn::Voter tester(problem->training, problem->test, scoring_of(plan.design, task).classifier);
    for (search::Member& member : evolution.front()) {
      const Confusion test =
          learn::confusion(tester.vote(member.subset), problem->split.test.positive);
      attempt.result().front.push_back({is_real ? std::move(member.subset) : Bitset(), member.size,
                                        member.inside, member.validation.counted, test});
    }
    return attempt.finish(evolution.state().evaluations);
  }
};

Runner::Runner(const Plan& plan) : state_(new State{plan, {}, {}, {}}) {}

Runner::~Runner() = default;

std::optional<Result> Runner::run(const Task& task, const Control& control) {
  if (predicts(task.kind)) {
    if (!state_->combiner) state_->combiner.emplace(state_->plan);
    return state_->combiner->run(task, control);
  }
  state_->combiner.reset();
  Attempt attempt(task, control);
  return task.kind == TaskKind::permutation ? run_permutations(state_->plan, task, attempt)
                                            : state_->run_search(task, attempt);
}

}  // namespace modalfront::study
