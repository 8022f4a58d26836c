#include "modalfront/study/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "modalfront/data/folds.hpp"
#include "modalfront/study/combinations.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::study {
namespace {

template <class Named>
std::size_t widest_name(const std::vector<Named>& things) {
  std::size_t width = 8;
  for (const Named& thing : things) width = std::max(width, thing.name.size() + 2);
  return std::min<std::size_t>(width, 48);
}

std::string describe_classes(const Design& design) {
  const data::Dataset& dataset = design.outline;
  const std::size_t width = widest_name(dataset.classes);
  std::string text = fmt::format("{:<{}}  items  by fold\n", "class", width);
  const auto add = [&](const data::Class& each) {
    text +=
        fmt::format("{:<{}}  {:>5}  {}{}\n", (each.parent.empty() ? "" : "  ") + each.name, width,
                    each.items.size(), fmt::join(data::count_by_fold(dataset, each), " "),
                    data::reason_to_skip(dataset, each) ? "  (skipped)" : "");
  };
  for (const data::Class& top : dataset.classes) {
    if (!top.parent.empty()) continue;
    add(top);
    for (const data::Class& child : dataset.classes) {
      if (child.parent == top.name) add(child);
    }
  }
  return text;
}

std::string describe_groups(const data::Dataset& dataset) {
  const std::size_t width = widest_name(dataset.groups);
  std::string text = fmt::format("{:<{}}  columns\n", "group", width);
  for (const data::Group& group : dataset.groups) {
    text += fmt::format("{:<{}}  {:>7}\n", (group.parent.empty() ? "" : "  ") + group.name, width,
                        group.columns.size());
  }
  return text;
}

std::string describe_extent(const Design& design, const Study& study) {
  if (is_search(study)) {
    return fmt::format(
        "{} classes x {} splits{} x {} repetitions", study.classes.size(),
        design.outline.fold_count,
        scores_groups(study) ? fmt::format(" x {} groups", study.targets.size()) : "",
        design.experiment.search.repetitions);
  }
  return fmt::format("{} sets of {} groups x {} folds{}, with verdicts for {} classes",
                     Combinations(design, study).sets().size(), study.targets.size(),
                     cross_validation_of(design, study.name).fold_count,
                     study.repeats > 1 ? fmt::format(" x {} repeats", study.repeats) : "",
                     study.classes.size());
}

std::string describe_tasks(const Design& design) {
  const std::vector<Task> tasks = list_tasks(design);
  const auto count = [&](TaskKind kind) { return std::ranges::count(tasks, kind, &Task::kind); };
  const SearchSettings& search = design.experiment.search;
  std::string text;
  if (count(TaskKind::run) > 0) {
    text += fmt::format(
        "Runs: {}, of {} evaluations each\nNull runs: {}\nPermutation tasks: {}, of {} shuffles "
        "each\n",
        count(TaskKind::run), search.population + search.generations, count(TaskKind::null_run),
        count(TaskKind::permutation), search.permutations);
  }
  if (count(TaskKind::verdict) > 0) {
    text += fmt::format(
        "Combination tasks: {}, one for each level, fold and set\n"
        "Verdict tasks: {}, each for all the sets in one fold of a class\n",
        count(TaskKind::combination), count(TaskKind::verdict));
  }
  return text;
}

std::size_t megabytes_for(double bytes) {
  return static_cast<std::size_t>(std::ceil(bytes / (1U << 20U)));
}

}  // namespace

std::string describe_design(const Design& design) {
  const data::Dataset& dataset = design.outline;
  std::string text =
      fmt::format("{}{} items in {} blocks and {} folds; {} columns{}\n\n{}\n{}\n",
                  design.generated ? "This data is generated.\n" : "", dataset.ids.size(),
                  std::ranges::max(dataset.blocks) + 1, dataset.fold_count, dataset.columns.size(),
                  data::is_multi_label(dataset) ? "; several labels an item" : "",
                  describe_classes(design), describe_groups(dataset));
  for (const std::string& note : design.notes) text += note + '\n';
  text += '\n';
  for (const Study& study : design.experiment.studies) {
    text += fmt::format("Study {} ({}{}): {}\n", study.name, name_of(study.kind),
                        study.without.empty() ? "" : ", without " + table::list_some(study.without),
                        describe_extent(design, study));
  }
  return text + '\n' + describe_tasks(design);
}

std::string describe_cost(std::span<const Task> tasks, const Estimate& estimate) {
  double total = 0, in_runs = 0, longest = 0;
  for (std::size_t t = 0; t < tasks.size(); ++t) {
    total += estimate.seconds[t];
    in_runs += tasks[t].kind == TaskKind::run ? estimate.seconds[t] : 0;
    longest = std::max(longest, estimate.seconds[t]);
  }
  // A job of about ten minutes on one node, with room for a node half as fast as this machine.
  std::size_t cores = 1;
  while (cores < 32 && 2 * cores <= tasks.size() && total / static_cast<double>(cores) > 600)
    cores *= 2;
  const auto minutes =
      static_cast<std::size_t>(2 * (total / static_cast<double>(cores) + longest) / 60) + 5;
  // Rank 0 holds the data twice while it loads and broadcasts, and MPI and HDF5 need their share.
  constexpr double program_bytes = 400e6;
  const auto plan_bytes = static_cast<double>(estimate.plan_bytes);
  const auto thread_bytes = static_cast<double>(estimate.thread_bytes);
  const std::size_t job_megabytes = megabytes_for(program_bytes + 3 * plan_bytes +
                                                  2 * static_cast<double>(estimate.result_bytes) +
                                                  1.5 * thread_bytes * static_cast<double>(cores));
  return fmt::format(
      "\nMeasured on this machine: {:.3f} core-hours{}\n"
      "Memory: {} MB for each rank, and {} MB for each of its threads\n"
      "A job of one rank with {} {} should ask for memory {}G and time {}:{:02}:00\n",
      total / 3600,
      in_runs > 0 ? fmt::format(", of which {:.3f} for the runs", in_runs / 3600) : "",
      megabytes_for(plan_bytes), megabytes_for(thread_bytes), cores, cores == 1 ? "CPU" : "CPUs",
      (job_megabytes + 1023) / 1024, minutes / 60, minutes % 60);
}

}  // namespace modalfront::study
