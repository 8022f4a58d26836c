#include <algorithm>

#include "modalfront/study/combinations.hpp"

namespace modalfront::study {
namespace {

void list_searches(const Design& design, TaskKind kind, std::uint32_t repetitions,
                   std::vector<Task>& tasks) {
  const std::vector<std::string> no_group{""};
  for (const Study& study : design.experiment.studies) {
    if (kind == TaskKind::run ? !is_search(study) : !scores_groups(study)) continue;
    for (const std::string& class_name : study.classes) {
      for (std::uint32_t split = 1; split <= design.outline.fold_count; ++split) {
        for (const std::string& group : scores_groups(study) ? study.targets : no_group) {
          for (std::uint32_t repetition = 1; repetition <= repetitions; ++repetition) {
            tasks.push_back({kind, study.name, class_name, split, group, repetition});
          }
        }
      }
    }
  }
}

bool is_scored(const Experiment& experiment, const std::string& class_name,
               const std::string& group) {
  return std::ranges::any_of(experiment.studies, [&](const Study& study) {
    return scores_groups(study) && std::ranges::count(study.classes, class_name) > 0 &&
           std::ranges::count(study.targets, group) > 0;
  });
}

void list_permutations(const Design& design, std::vector<Task>& tasks) {
  for (const ClassSplit& split : design.splits) {
    for (const data::Group& group : design.outline.groups) {
      if (is_scored(design.experiment, split.class_name, group.name)) {
        tasks.push_back({TaskKind::permutation, "", split.class_name, split.number, group.name, 1});
      }
    }
  }
}

void list_predictions(const Design& design, const Study& study, TaskKind kind,
                      std::vector<Task>& tasks) {
  std::vector<std::string> problems, groups;
  if (kind == TaskKind::combination) {
    for (const Level& level : levels_of(design.outline)) problems.push_back(level.name);
    const Combinations combinations(design, study);
    for (const GroupSet& set : combinations.sets()) groups.push_back(name_of(study, set));
  } else {
    for (const std::string& name : study.classes) {
      const std::string& modelled = modelled_class(design.outline, name);
      if (std::ranges::count(problems, modelled) == 0) problems.push_back(modelled);
    }
    groups = {""};
  }
  const std::uint32_t folds = cross_validation_of(design, study.name).fold_count;
  for (const std::string& problem : problems) {
    for (std::uint32_t fold = 1; fold <= folds; ++fold) {
      for (const std::string& group : groups) {
        for (std::uint32_t repeat = 1; repeat <= study.repeats; ++repeat) {
          tasks.push_back({kind, study.name, problem, fold, group, repeat});
        }
      }
    }
  }
}

}  // namespace

std::vector<Task> list_tasks(const Design& design) {
  const SearchSettings& search = design.experiment.search;
  std::vector<Task> tasks;
  list_searches(design, TaskKind::run, search.repetitions, tasks);
  list_searches(design, TaskKind::null_run, search.null_runs, tasks);
  if (search.permutations > 0) list_permutations(design, tasks);
  for (const TaskKind kind : {TaskKind::combination, TaskKind::verdict}) {
    for (const Study& study : design.experiment.studies) {
      if (!is_search(study)) list_predictions(design, study, kind, tasks);
    }
  }
  return tasks;
}

}  // namespace modalfront::study
