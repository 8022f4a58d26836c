// fill_store EXPERIMENT STORE GENERATIONS: a store of generated results, for measuring the report.
//
// For each study and target, one real search of that many generations is the model of all the runs:
// they get its number of points, about its subsets' sizes, errors and trace, and random columns.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "modalfront/store/writer.hpp"
#include "modalfront/study/load.hpp"
#include "modalfront/study/problem.hpp"
#include "modalfront/study/runner.hpp"

using namespace modalfront;

namespace {

double around_zero(Random& random, double reach) {
  return reach * (random.uniform() - random.uniform());
}

Confusion with_error(const data::Sample& sample, double error, Random& random) {
  const auto positives = static_cast<std::uint32_t>(std::ranges::count(sample.positive, 1));
  const auto negatives = static_cast<std::uint32_t>(sample.items.size()) - positives;
  const double tilt = around_zero(random, error / 2);
  const auto part = [](std::uint32_t whole, double rate) {
    return static_cast<std::uint32_t>(std::lround(whole * std::clamp(rate, 0.0, 1.0)));
  };
  return {positives, negatives, part(positives, error + tilt), part(negatives, error - tilt)};
}

/// Picks about `count` of the columns, but none, or all, if that is the count.
std::uint32_t pick_columns(Bitset& subset, std::vector<std::uint32_t>& columns, std::uint32_t count,
                           Random& random) {
  if (count == 0) return 0;
  const auto wanted = static_cast<std::size_t>(std::lround(count * (1 + around_zero(random, 0.1))));
  const std::size_t picked = std::clamp<std::size_t>(wanted, 1, columns.size());
  for (std::size_t i = 0; i < picked; ++i) {
    std::swap(columns[i], columns[i + random.below(columns.size() - i)]);
    subset.set(columns[i]);
  }
  return static_cast<std::uint32_t>(picked);
}

study::Result imitate(const study::Design& design, const study::Task& task, study::Result model,
                      Random& random) {
  const data::Split& split = study::split_of(design, task);
  const std::size_t columns = design.outline.columns.size();
  std::vector<std::uint32_t> inside = study::group_named(design, task.group).columns;
  Bitset seen(columns);
  for (const study::Point& point : model.front)
    point.subset.for_each([&](std::uint32_t column) { seen.set(column); });
  for (const std::uint32_t column : inside) seen.reset(column);
  std::vector<std::uint32_t> outside = seen.members();

  const bool is_null = task.kind == study::TaskKind::null_run;
  const double offset = around_zero(random, 0.02);
  for (study::Point& point : model.front) {
    const double shuffling =
        is_null ? point.share() * point.share() * (0.5 - point.test.balanced_error()) : 0;
    point.validation =
        with_error(split.validation, point.validation.balanced_error() + offset, random);
    point.test = with_error(
        split.test, point.test.balanced_error() + shuffling + around_zero(random, 0.03), random);
    point.subset = Bitset(columns);
    const std::uint32_t others =
        pick_columns(point.subset, outside, point.size - point.inside, random);
    point.inside = pick_columns(point.subset, inside, point.inside, random);
    point.size = point.inside + others;
    if (is_null) point.subset = {};
  }
  for (study::Progress& state : model.trace) {
    state.evaluations = design.experiment.search.population +
                        (&state - model.trace.data()) * design.experiment.search.generations / 25;
    const auto change = static_cast<float>(offset + around_zero(random, 0.003));
    state.hypervolume = std::min(1.0F, state.hypervolume - change);
    state.lowest_error = std::max(0.0F, state.lowest_error + change);
  }
  model.evaluations = model.trace.back().evaluations;
  if (is_null) model.trace.clear();
  model.task = task;
  model.seconds *= 1 + around_zero(random, 0.2);
  return model;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    fmt::print(stderr, "usage: fill_store EXPERIMENT STORE GENERATIONS\n");
    return 2;
  }
  study::Plan plan = study::load_plan({argv[1], {}, {}});
  plan.design.generated = true;
  const study::Design design = plan.design;
  plan.design.experiment.search.generations = static_cast<std::uint32_t>(std::stoul(argv[3]));
  study::Runner runner(plan);
  store::Writer writer(argv[2], design);
  Random random(1);
  std::map<std::pair<std::string, std::string>, study::Result> models;
  std::map<std::string, double> pure_errors;
  for (const study::Task& task : study::list_tasks(design)) {
    if (task.kind == study::TaskKind::permutation) {
      study::Result result{task, 1 + design.experiment.search.permutations, 1, {}, {}, {}};
      for (std::uint32_t i = 0; i < result.evaluations; ++i) {
        const double error =
            (i == 0 ? pure_errors.at(task.group) : 0.5) + around_zero(random, 0.08);
        result.permutations.push_back(
            with_error(study::split_of(design, task).test, error, random));
      }
      writer.add(std::move(result));
      continue;
    }
    study::Result& model = models[{task.study, task.group}];
    if (model.front.empty()) {
      model = *runner.run(task);
      pure_errors.try_emplace(task.group, model.front.back().test.balanced_error());
    }
    writer.add(imitate(design, task, model, random));
  }
  std::move(writer).finish();
}
