#include "modalfront/study/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace modalfront::study {
namespace {

double median_of_present(const double* column, std::span<const std::uint32_t> items) {
  std::vector<double> present;
  for (const std::uint32_t item : items) {
    if (!std::isnan(column[item])) present.push_back(column[item]);
  }
  if (present.empty()) return 0;
  const auto upper = present.begin() + std::ssize(present) / 2;
  std::ranges::nth_element(present, upper);
  if (present.size() % 2 == 1) return *upper;
  const double lower = *std::max_element(present.begin(), upper);
  const double middle = std::midpoint(lower, *upper);
  return std::isnan(middle) ? 0 : middle;  // Between the two infinities.
}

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

search::Space space_of(const Design& design, const Study& study, const std::string& target) {
  const std::size_t columns = design.outline.columns.size();
  const Bitset group(columns, group_named(design, target).columns);
  Bitset excluded(columns);
  for (const std::string& name : study.without) {
    for (const std::uint32_t column : group_named(design, name).columns) excluded.set(column);
  }
  search::Space space{columns, {}, {}};
  for (std::uint32_t column = 0; column < columns; ++column) {
    if (!excluded.test(column))
      (group.test(column) ? space.inside : space.outside).push_back(column);
  }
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
          median_of_present(from, shuffled ? training_donors : split_.train.items));
    }
  }
  return values;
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

search::Evolution evolution_of(const Design& design, const Task& task) {
  const Experiment& experiment = design.experiment;
  const Study& study =
      find_for_task(experiment.studies, [&](const Study& each) { return each.name == task.study; });
  const search::Space space = space_of(design, study, task.group);
  const bool is_importance = study.kind == StudyKind::importance;
  // The study's name is left out of the seed, so that renaming a study changes no figure.
  return {space,
          {.goal = is_importance ? search::Goal::most_share : search::Goal::least_share,
           .population = experiment.search.population,
           .generations = experiment.search.generations,
           .strength = experiment.search.strength.value_or(search::default_strength(space)),
           .seed = derive(experiment.seed, is_importance ? "importance" : "redundancy",
                          task.class_name, task.split, task.group, task.repetition)}};
}

}  // namespace modalfront::study
