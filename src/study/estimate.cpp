#include "modalfront/study/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "modalfront/study/validator.hpp"
#include "study/stopwatch.hpp"

namespace modalfront::study {
namespace {

constexpr double probe_seconds = 0.15;

/// How a forest's time grows with its rows.
double work_of(const data::Split& split) {
  const auto rows = static_cast<double>(split.train.items.size());
  return rows * std::log2(rows + 1);
}

/// Seconds, as measured on one class and split.
struct Probe {
  double work = 0;
  double set_up = 0;
  double first_forest = 0;
  double search = 0;
};

/// Begins a run, and takes the rest of it to go as fast as the second half of the beginning.
Probe measure(const Plan& plan, const Task& task) {
  const data::Split& split = split_of(plan.design, task);
  const Stopwatch whole;
  const Problem problem = make_problem(plan, split);
  Probe probe{.work = work_of(split), .set_up = whole.seconds()};

  learn::ClassifierOptions options = validator_options(plan.design, task);
  const double trees = options.trees;
  options.trees = static_cast<std::uint32_t>(std::clamp(2e6 / probe.work, 1.0, trees));
  Validator validator(problem, options);
  const search::Fitness fitness = std::ref(validator);
  search::Evolution evolution = evolution_of(plan.design, task, problem.training);
  const Stopwatch searching;
  std::vector<double> times{0};
  while (!evolution.is_done() && (times.size() < 3 || times.back() < probe_seconds)) {
    evolution.step(fitness);
    times.push_back(searching.seconds());
  }
  const std::size_t done = times.size() - 1;
  const std::size_t half = done / 2;
  const std::size_t left = evolution.options().population + evolution.options().generations - done;
  const double pace = (times.back() - times[half]) / static_cast<double>(done - half);
  probe.first_forest = times[1] * trees / options.trees;
  probe.search = (times.back() + pace * static_cast<double>(left)) * trees / options.trees;
  return probe;
}

/// On the least, the middle and the most training rows, unless those are close.
std::vector<Probe> measure_some(const Plan& plan) {
  std::vector<std::pair<double, Task>> runs;
  for (const Study& study : plan.design.experiment.studies) {
    for (const std::string& name : study.classes) {
      const Task task{TaskKind::run, study.name, name, 1, study.targets.front(), 1};
      runs.emplace_back(work_of(split_of(plan.design, task)), task);
    }
  }
  std::ranges::sort(runs);
  std::vector<Probe> probes;
  for (const std::size_t i : {std::size_t{0}, runs.size() / 2, runs.size() - 1}) {
    if (probes.empty() || runs[i].first > 1.5 * probes.back().work) {
      probes.push_back(measure(plan, runs[i].second));
    }
  }
  return probes;
}

std::size_t bytes_for(const Plan& plan) {
  const std::size_t items = plan.design.outline.ids.size();
  return sizeof(double) * plan.values.size() + (100 + 5 * plan.design.splits.size()) * items;
}

}  // namespace

Estimate estimate(const Plan& plan, std::span<const Task> tasks) {
  const Design& design = plan.design;
  const std::size_t columns = design.outline.columns.size();
  Estimate result;
  result.plan_bytes = bytes_for(plan);
  if (tasks.empty()) return result;

  const std::vector<Probe> probes = measure_some(plan);
  std::map<std::pair<std::string, std::uint32_t>, Probe> scaled;
  for (const ClassSplit& split : design.splits) {
    const double work = work_of(split.split);
    const Probe near = std::ranges::min(
        probes, {}, [&](const Probe& probe) { return std::abs(std::log(probe.work / work)); });
    scaled[{split.class_name, split.number}] = {
        work, near.set_up, near.first_forest * work / near.work, near.search * work / near.work};
    const Footprint footprint = footprint_of(design, split.split);
    result.thread_bytes = std::max(result.thread_bytes, footprint.rows + footprint.reuse);
  }

  result.seconds.reserve(tasks.size());
  for (const Task& task : tasks) {
    const Probe& probe = scaled.at({task.class_name, task.split});
    if (task.kind == TaskKind::permutation) {
      const double share = static_cast<double>(group_named(design, task.group).columns.size()) /
                           static_cast<double>(columns);
      result.seconds.push_back((design.experiment.search.permutations + 1) *
                               (probe.first_forest + share * probe.set_up / 2));
    } else {
      result.seconds.push_back(probe.search + (task.kind == TaskKind::null_run ? probe.set_up : 0));
    }
  }
  return result;
}

}  // namespace modalfront::study
