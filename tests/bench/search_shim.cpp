// Hands our problems, fitness and searches to search_shim.py, so that other optimisers can be given
// the same ones. It is for benchmarks only. A subset is a byte for each column.
#include <fmt/format.h>

#include <numeric>

#include "modalfront/study/columns.hpp"
#include "modalfront/study/load.hpp"
#include "modalfront/study/runner.hpp"
#include "modalfront/study/validator.hpp"

using namespace modalfront;

struct ShimRun {
  ShimRun(const study::Plan& of_plan, study::Task of_task)
      : plan(of_plan),
        task(std::move(of_task)),
        problem(make_problem(plan, split_of(plan.design, task))),
        validator(problem, validator_options(plan.design, task)),
        tester(problem.training, problem.test, scoring_of(plan.design, task).classifier) {}

  std::size_t columns() const { return problem.training.columns(); }
  Bitset read(const std::uint8_t* bytes) const {
    Bitset subset(columns());
    for (std::size_t column = 0; column < columns(); ++column) {
      if (bytes[column] != 0) subset.set(column);
    }
    return subset;
  }
  std::size_t write(std::span<const search::Member> members, std::uint8_t* bytes) const {
    for (const search::Member& member : members) {
      for (std::size_t column = 0; column < columns(); ++column) {
        *bytes++ = member.subset.test(column) ? 1 : 0;
      }
    }
    return members.size();
  }

  const study::Plan& plan;
  study::Task task;
  study::Problem problem;
  study::Validator validator;
  learn::Voter tester;
};

extern "C" {

/// Null, after a message, if the experiment does not load.
study::Plan* open_plan(const char* experiment, const char* data_dir, const char* setting,
                       std::uint32_t seed) try {
  return new study::Plan(
      study::load_plan({experiment, data_dir, {setting, fmt::format("seed={}", seed)}}));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return nullptr;
}

ShimRun* open_run(const study::Plan* plan, const char* name, const char* class_name,
                  std::uint32_t split, const char* group, std::uint32_t repetition) {
  return new ShimRun(*plan, {study::TaskKind::run, name, class_name, split, group, repetition});
}

void close_run(const ShimRun* run) { delete run; }

std::size_t count_columns(const ShimRun* run) { return run->columns(); }

void get_group(const ShimRun* run, std::uint8_t* subset) {
  run->write({{{.subset = study::columns_of(run->plan.design.outline, {run->task.group}),
                .validation = {}}}},
             subset);
}

/// Of the training, validation or test rows, for `part` 0 to 2: how many there are, and unless
/// `values` is null, their values, one column after another, and their labels.
std::size_t get_rows(const ShimRun* run, std::size_t part, double* values, std::uint8_t* labels) {
  const data::Split& split = run->problem.split;
  const data::Sample& sample = *std::array{&split.train, &split.validation, &split.test}.at(part);
  if (values != nullptr) {
    std::vector<std::uint32_t> columns(run->columns());
    std::iota(columns.begin(), columns.end(), 0);
    const Eigen::MatrixXd all = study::SplitView(run->plan, split, columns, {}).values(sample);
    std::copy_n(all.data(), all.size(), values);
    std::ranges::copy(sample.positive, labels);
  }
  return sample.items.size();
}

double validation_error(ShimRun* run, const std::uint8_t* subset) {
  return run->validator(run->read(subset)).counted.balanced_error();
}

double test_error(ShimRun* run, const std::uint8_t* subset) {
  return confusion(run->tester.vote(run->read(subset)), run->problem.split.test.positive)
      .balanced_error();
}

/// The first population of the run's search, as it would be in that repetition.
std::size_t draw_population(const ShimRun* run, std::uint32_t repetition, std::uint8_t* subsets) {
  study::Task task = run->task;
  task.repetition = repetition;
  return run->write(evolution_of(run->plan.design, task, run->problem.training).state().members,
                    subsets);
}

/// Gives the front, and the validation hypervolume after each evaluation.
std::size_t search_front(ShimRun* run, std::uint8_t* subsets, double* hypervolumes) {
  search::Evolution evolution = evolution_of(run->plan.design, run->task, run->problem.training);
  while (!evolution.is_done()) {
    evolution.step(std::ref(run->validator));
    *hypervolumes++ = hypervolume(evolution.objectives(), evolution.options().goal);
  }
  return run->write(evolution.front(), subsets);
}

/// Does the run as `modalfront run` would, with nothing prepared, and gives its evaluations.
std::size_t whole_run(const ShimRun* run) {
  return study::Runner(run->plan).run(run->task).value_or(study::Result()).evaluations;
}

}  // extern "C"
