#include "modalfront/study/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "modalfront/study/columns.hpp"
#include "study/merits.hpp"

namespace modalfront::study {
namespace {

std::vector<std::uint32_t> donors_of(const data::Sample& sample, const Shuffle& shuffle) {
  std::vector<std::uint32_t> donors = sample.items;
  if (!shuffle.columns.empty()) {
    for (std::uint32_t& item : donors) item = shuffle.donors[item];
  }
  return donors;
}

template <class Range, class Test>
const auto& find_for_task(const Range& range, Test test) {
  const auto found = std::ranges::find_if(range, test);
  if (found == range.end()) throw std::invalid_argument("the task is not of this experiment");
  return *found;
}

const Study& search_study_of(const Design& design, const Task& task) {
  return find_for_task(design.experiment.studies,
                       [&](const Study& each) { return each.name == task.study; });
}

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

SplitView::SplitView(const Plan& plan, const data::Split& split,
                     std::span<const std::uint32_t> columns, const Shuffle& shuffle)
    : plan_(plan), split_(split), columns_(columns), shuffle_(shuffle) {}

Eigen::MatrixXd SplitView::values(const data::Sample& sample) const {
  const std::vector<std::uint32_t> donors = donors_of(sample, shuffle_);
  const std::vector<std::uint32_t> training_donors = donors_of(split_.train, shuffle_);
  Eigen::MatrixXd values(std::ssize(donors), std::ssize(columns_));
  double* to = values.data();
  for (const std::uint32_t column : columns_) {
    const bool shuffled = std::ranges::binary_search(shuffle_.columns, column);
    const double* from = plan_.values.col(column).data();
    bool has_missing = false;
    for (const std::uint32_t item : shuffled ? donors : sample.items) {
      has_missing |= std::isnan(*to++ = from[item]);
    }
    if (has_missing) {
      std::replace_if(
          to - donors.size(), to, [](double value) { return std::isnan(value); },
          data::median_of_present(from, shuffled ? training_donors : split_.train.items));
    }
  }
  return values;
}

learn::Training SplitView::training() const {
  std::vector<std::uint32_t> blocks = split_.train.items;
  for (std::uint32_t& item : blocks) item = plan_.design.outline.blocks[item];
  return {values(split_.train), split_.train.positive, 2, std::move(blocks)};
}

Problem make_problem(const Plan& plan, const data::Split& split, const Shuffle& shuffle) {
  std::vector<std::uint32_t> columns(plan.design.outline.columns.size());
  std::iota(columns.begin(), columns.end(), 0);
  const SplitView view(plan, split, columns, shuffle);
  return {split, view.training(), learn::Queries(view.values(split.validation)),
          learn::Queries(view.values(split.test))};
}

const data::Split& split_of(const Design& design, const Task& task) {
  return find_for_task(design.splits,
                       [&](const ClassSplit& split) {
                         return split.class_name == task.class_name && split.number == task.split;
                       })
      .split;
}

const data::Group& group_named(const Design& design, const std::string& name) {
  return find_for_task(design.outline.groups,
                       [&](const data::Group& group) { return group.name == name; });
}

learn::ForestOptions forest_of(const Design& design, const Task& task) {
  const Experiment& experiment = design.experiment;
  return {derive(experiment.seed, "forest", task.class_name, task.split, task.repetition),
          experiment.forest.trees};
}

Scoring scoring_of(const Design& design, const Task& task) {
  const learn::ForestOptions forest = forest_of(design, task);
  return {{search_study_of(design, task).classifier, forest.seed, forest.trees},
          split_of(design, task)};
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
  const Study& study = search_study_of(design, task);
  const search::Method method = method_of(study);
  search::Space space = space_of(design, study, task.group);
  if (method != search::Method::published) space.merits = merits_of(training);
  const bool is_importance = study.kind == StudyKind::importance;
  // The study's name is left out of the seed, so that renaming a study changes no figure.
  return {space,
          {.goal = is_importance ? search::Goal::most_share : search::Goal::least_share,
           .population = experiment.search.population,
           .generations = experiment.search.generations,
           .strength = experiment.search.strength.value_or(search::default_strength(space)),
           .seed = derive(experiment.seed, name_of(study.kind), task.class_name, task.split,
                          task.group, task.repetition),
           .measure = study.measure,
           .method = method}};
}

}  // namespace modalfront::study
