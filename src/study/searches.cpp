#include "modalfront/study/searches.hpp"

#include <algorithm>

#include "modalfront/study/columns.hpp"
#include "modalfront/study/problem.hpp"
#include "study/merits.hpp"

namespace modalfront::study {
namespace {

search::Method method_of(const Study& study) {
  if (study.kind == StudyKind::selection) return search::Method::selection;
  return study.mutation == MutationKind::grouped ? search::Method::grouped
                                                 : search::Method::published;
}

search::Space space_of(const Design& design, const Study& study, const std::string& target) {
  const Bitset usable = usable_columns(design.outline, study);
  const Bitset always = always_columns(design.outline, study);
  const Bitset group =
      scores_groups(study) ? Bitset(usable.size(), group_named(design, target).columns) : usable;
  search::Space space{usable.size(), {}, {}};
  usable.for_each([&](std::uint32_t column) {
    (always.test(column)  ? space.always
     : group.test(column) ? space.inside
                          : space.outside)
        .push_back(column);
  });
  return space;
}

}  // namespace

Scoring scoring_of(const Design& design, const Task& task) {
  const learn::ForestOptions forest = forest_of(design, task);
  return {{study_of(design, task).classifier, forest.seed, forest.trees}, split_of(design, task)};
}

void check_search_limits(const Design& design) {
  for (const Study& study : design.experiment.studies) {
    if (!is_search(study)) continue;
    const std::size_t columns = usable_columns(design.outline, study).count();
    for (const ClassSplit& each : design.splits) {
      if (std::ranges::count(study.classes, each.class_name) == 0) continue;
      learn::check_limits(study.classifier, each.split.train.items.size(), columns);
    }
  }
}

search::Evolution evolution_of(const Design& design, const Task& task,
                               const learn::Training& training) {
  const Experiment& experiment = design.experiment;
  const Study& study = study_of(design, task);
  const search::Method method = method_of(study);
  search::Space space = space_of(design, study, task.group);
  if (method != search::Method::published) space.merits = merits_of(training);
  // The study's name is left out of the seed, so that renaming a study changes no figure.
  return {space,
          {.goal = goal_of(study),
           .population = experiment.search.population,
           .generations = experiment.search.generations,
           .strength = experiment.search.strength.value_or(search::default_strength(space)),
           .seed = derive(experiment.seed, name_of(study.kind), task.class_name, task.split,
                          task.group, task.repetition),
           .measure = study.measure,
           .method = method}};
}

}  // namespace modalfront::study
