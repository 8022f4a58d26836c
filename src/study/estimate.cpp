#include "modalfront/study/estimate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "modalfront/study/validator.hpp"
#include "study/permutation.hpp"
#include "study/prediction_estimate.hpp"
#include "study/stopwatch.hpp"

namespace modalfront::study {
namespace {

constexpr double probe_seconds = 0.15;

double search_work(const Design& design, const Task& task) {
  return work_of(split_of(design, task).train.items.size());
}

/// Seconds, as measured on one class and split.
struct Probe {
  double work = 0;
  double set_up = 0;
  double whole = 0;  ///< A task, once it is set up.
};

/// Begins a run, and takes the rest of it to go as fast as the second half of the beginning.
Probe probe_search(const Plan& plan, Task task) {
  task.kind = TaskKind::run;
  const Stopwatch whole;
  const Problem problem = make_problem(plan, split_of(plan.design, task));
  Probe probe{.work = search_work(plan.design, task), .set_up = whole.seconds()};

  learn::ClassifierOptions options = validator_options(plan.design, task);
  const double trees = options.trees;
  if (options.name == "forest") {
    options.trees = static_cast<std::uint32_t>(std::clamp(2e6 / probe.work, 1.0, trees));
  }
  Validator validator(problem, options);
  const search::Fitness fitness = std::ref(validator);
  search::Evolution evolution = evolution_of(plan.design, task, problem.training);
  const Stopwatch searching;
  std::vector<double> times{0};
  while (!evolution.is_done() && times.back() < (times.size() < 3 ? 5 : 1) * probe_seconds) {
    evolution.step(fitness);
    times.push_back(searching.seconds());
  }
  const std::size_t done = times.size() - 1;
  const std::size_t half = done / 2;
  const std::size_t left = evolution.options().population + evolution.options().generations - done;
  const double pace = (times.back() - times[half]) / static_cast<double>(done - half);
  probe.whole = (times.back() + pace * static_cast<double>(left)) * trees / options.trees;
  return probe;
}

/// A shuffled group grows much larger trees than a real one, so only shuffles are timed.
Probe probe_permutations(const Plan& plan, const Task& task) {
  const Stopwatch stopwatch;
  double least = INFINITY;
  for (std::uint32_t shuffle = 1; shuffle <= 3; ++shuffle) {
    const Stopwatch one;
    test_permutation(plan, task, shuffle);
    least = std::min(least, one.seconds());
    if (stopwatch.seconds() > probe_seconds / 10) break;
  }
  return {search_work(plan.design, task), 0,
          least * (plan.design.experiment.search.permutations + 1)};
}

/// Tasks of one family differ in little but their rows: they have the same classifier and the same
/// kind of search, or are shuffles of about as many columns.
std::string family_of(const Design& design, const Task& task) {
  if (task.kind == TaskKind::permutation) {
    return std::to_string(std::bit_width(group_named(design, task.group).columns.size()));
  }
  const Study& study = study_of(design, task);
  return study.classifier + ' ' +
         std::string(scores_groups(study) ? name_of(study.mutation) : name_of(study.kind));
}

/// Probes the least, the middle and the most training rows, unless those are close, and scales the
/// nearest probe to each task.
void estimate_family(const Plan& plan, std::span<const Task> tasks,
                     const std::vector<std::size_t>& members, Estimate& estimate) {
  std::vector<std::pair<double, std::size_t>> by_work;
  by_work.reserve(members.size());
  for (const std::size_t i : members) by_work.emplace_back(search_work(plan.design, tasks[i]), i);
  std::ranges::sort(by_work);
  std::vector<Probe> probes;
  for (const std::size_t place : {std::size_t{0}, by_work.size() / 2, by_work.size() - 1}) {
    const auto [work, i] = by_work[place];
    if (!probes.empty() && work <= 1.5 * probes.back().work) continue;
    probes.push_back(tasks[i].kind == TaskKind::permutation ? probe_permutations(plan, tasks[i])
                                                            : probe_search(plan, tasks[i]));
  }
  for (const auto& entry : by_work) {
    const double work = entry.first;
    const Probe near = std::ranges::min(
        probes, {}, [&](const Probe& probe) { return std::abs(std::log(probe.work / work)); });
    const bool own_rows = tasks[entry.second].kind == TaskKind::null_run;
    estimate.seconds[entry.second] = near.whole * work / near.work + (own_rows ? near.set_up : 0);
  }
}

std::size_t bytes_for(const Plan& plan) {
  const std::size_t items = plan.design.outline.ids.size();
  return sizeof(double) * plan.values.size() + (100 + 5 * plan.design.splits.size()) * items;
}

}  // namespace

Estimate estimate(const Plan& plan, std::span<const Task> tasks) {
  Estimate result;
  result.plan_bytes = bytes_for(plan);
  result.seconds.resize(tasks.size());
  estimate_predictions(plan, tasks, result);

  std::map<std::string, std::vector<std::size_t>> families;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (!predicts(tasks[i].kind)) families[family_of(plan.design, tasks[i])].push_back(i);
  }
  for (const auto& [family, members] : families) estimate_family(plan, tasks, members, result);
  for (const Study& study : plan.design.experiment.studies) {
    if (!is_search(study)) continue;
    for (const ClassSplit& each : plan.design.splits) {
      const Footprint footprint = footprint_of(plan.design, each.split);
      const std::size_t working = learn::working_bytes(
          study.classifier, each.split.train.items.size(), plan.design.outline.columns.size());
      result.thread_bytes =
          std::max(result.thread_bytes, footprint.rows + footprint.reuse + working);
    }
  }
  return result;
}

}  // namespace modalfront::study
