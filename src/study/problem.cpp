#include "modalfront/study/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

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
  return {values(split_.train), split_.train.positive, 2, blocks_in(plan_, split_.train)};
}

std::vector<std::uint32_t> blocks_in(const Plan& plan, const data::Sample& sample) {
  std::vector<std::uint32_t> blocks = sample.items;
  for (std::uint32_t& item : blocks) item = plan.design.outline.blocks[item];
  return blocks;
}

std::size_t ready_bytes(std::size_t training, std::size_t queries, std::size_t columns) {
  return (12 * columns + 750) * training + (10 * columns + 40) * queries;
}

Problem make_problem(const Plan& plan, const data::Split& split, const Shuffle& shuffle) {
  std::vector<std::uint32_t> columns(plan.design.outline.columns.size());
  std::iota(columns.begin(), columns.end(), 0);
  const SplitView view(plan, split, columns, shuffle);
  return {split, view.training(), learn::Queries(view.values(split.validation)),
          learn::Queries(view.values(split.test))};
}

const Study& study_of(const Design& design, const Task& task) {
  return find_for_task(design.experiment.studies,
                       [&](const Study& each) { return each.name == task.study; });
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

}  // namespace modalfront::study
