// Our side of the forest benchmark. forest.py drives it, and peers/README.md describes its files.
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <numeric>

#include "modalfront/study/load.hpp"
#include "modalfront/study/problem.hpp"
#include "modalfront/study/runner.hpp"
#include "modalfront/study/searches.hpp"
#include "problem_files.hpp"
#include "study/checkpoint.hpp"
#include "study/stopwatch.hpp"

namespace {

using namespace modalfront;
namespace fs = std::filesystem;

void write_problem(const study::Plan& plan, const data::Split& split, const fs::path& dir) {
  std::vector<std::uint32_t> columns(plan.design.outline.columns.size());
  std::iota(columns.begin(), columns.end(), 0);
  const study::Shuffle none;
  const study::SplitView view(plan, split, columns, none);
  fs::create_directories(dir);
  for (const auto& [name, sample] :
       {std::pair{"train", &split.train}, {"test", &split.validation}}) {
    const Eigen::MatrixXd values = view.values(*sample);
    write_array(dir / fmt::format("{}.values", name), values.data(), values.size());
    write_array(dir / fmt::format("{}.labels", name), sample->positive.data(), values.rows());
  }
}

/// The subset that a run evaluates next after a checkpoint.
Bitset next_subset(const study::Plan& plan, const study::Task& task,
                   const learn::Training& training, const std::string& checkpoint) {
  search::Evolution evolution = evolution_of(plan.design, task, training);
  evolution.restore(study::checkpoint_from(checkpoint).search);
  Bitset next;
  evolution.step([&](const Bitset& subset) {
    next = subset;
    return search::Assessment{{1, 1, 0, 0}};
  });
  return next;
}

/// Takes checkpoints after a uniform sample of a run's evaluations.
study::Control sampler(const study::Plan& plan, const study::Task& task, std::size_t count,
                       std::vector<std::string>& checkpoints) {
  const study::SearchSettings& settings = plan.design.experiment.search;
  Random random(derive(1, task.study, task.class_name, task.group));
  std::vector<std::uint8_t> wanted(settings.population + settings.generations - 1);
  std::fill_n(wanted.begin(), std::min(count, wanted.size()), 1);
  random.shuffle(wanted);
  wanted.push_back(0);
  return {.resume = {},
          .wants_checkpoint = [wanted, done = 0]() mutable { return wanted[done++] != 0; },
          .save =
              [&](std::string bytes) {
                checkpoints.push_back(std::move(bytes));
                return true;
              }};
}

/// One runner takes them in turn, as in `modalfront run`. The times include ranking the rows, and
/// scoring each front on test.
void time_runs(const study::LoadOptions& options, const std::vector<std::string>& classes,
               const std::vector<std::string>& groups, std::size_t samples, const fs::path& out) {
  const study::Plan plan = study::load_plan(options);
  study::Runner runner(plan);
  const auto is_in = [](const auto& list, const std::string& name) {
    return std::ranges::count(list, name) > 0;
  };
  for (const study::Task& task : list_tasks(plan.design)) {
    if (task.kind != study::TaskKind::run) continue;
    const bool is_wanted = groups.empty() ? group_named(plan.design, task.group).parent.empty()
                                          : is_in(groups, task.group);
    if (task.split != 1 || task.repetition != 1 || !is_wanted ||
        !(classes.empty() || is_in(classes, task.class_name))) {
      continue;
    }
    std::vector<std::string> checkpoints;
    const study::Result result = *runner.run(task, sampler(plan, task, samples, checkpoints));
    fmt::print("{}\t{}\t{}\t{}\t{}\n", task.study, task.class_name, task.group, result.evaluations,
               result.seconds);
    const fs::path dir = out / task.class_name;
    if (checkpoints.empty()) continue;
    const study::Problem problem = make_problem(plan, split_of(plan.design, task));
    if (!fs::exists(dir)) write_problem(plan, problem.split, dir);
    for (const std::string& checkpoint : checkpoints) {
      std::ofstream(dir / "subsets", std::ios::app) << fmt::format(
          "{}\n", fmt::join(next_subset(plan, task, problem.training, checkpoint).members(), " "));
    }
  }
}

/// As a peer does it: from the subset's raw values to predictions, with nothing to reuse.
void time_forests(const fs::path& dir) {
  const auto labels = read_array<std::uint8_t>(dir / "train.labels");
  const auto train = read_array<double>(dir / "train.values");
  const auto test = read_array<double>(dir / "test.values");
  const auto columns = static_cast<Eigen::Index>(train.size() / labels.size());
  using Map = Eigen::Map<const Eigen::MatrixXd>;
  std::ifstream subsets(dir / "subsets");
  Seed seed = 0;
  for (std::string line; std::getline(subsets, line);) {
    std::istringstream numbers(line);
    const std::vector<int> subset(std::istream_iterator<int>(numbers), {});
    const auto pick = [&](const std::vector<double>& values) {
      return Eigen::MatrixXd(
          Map(values.data(), std::ssize(values) / columns, columns)(Eigen::indexing::all, subset));
    };
    const Eigen::MatrixXd train_values = pick(train);
    const Eigen::MatrixXd test_values = pick(test);
    Bitset all(subset.size());
    for (std::size_t column = 0; column < all.size(); ++column) all.set(column);

    const study::Stopwatch stopwatch;
    const learn::Training training(train_values, labels, std::ranges::max(labels) + 1);
    const learn::Queries queries(test_values);
    learn::Forest forest(training, queries, {.seed = ++seed});
    const learn::Votes& votes = forest.vote(all);
    std::vector<std::size_t> predicted(votes.rows);
    for (std::size_t row = 0; row < votes.rows; ++row) predicted[row] = votes.winner(row);
    fmt::print("{} {}\n", stopwatch.seconds(), fmt::join(predicted, " "));
  }
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app{fmt::format("Times forests, with {}", learn::simd_target())};
  app.require_subcommand(1);
  study::LoadOptions options;
  std::vector<std::string> classes;
  std::vector<std::string> groups;
  std::size_t samples = 0;
  fs::path dir;

  CLI::App& runs = *app.add_subcommand("runs", "Time whole runs of split 1 and repetition 1");
  runs.add_option("experiment", options.experiment)->required();
  runs.add_option("--data-dir", options.data_dir);
  runs.add_option("--set", options.overrides);
  runs.add_option("--classes", classes, "By default all");
  runs.add_option("--groups", groups, "By default all but sub-groups");
  runs.add_option("--samples", samples, "Subsets of each run to write out");
  runs.add_option("--out", dir, "Where to write a problem for each class");
  runs.callback([&] { time_runs(options, classes, groups, samples, dir); });

  CLI::App& single = *app.add_subcommand("single", "Time a forest on each subset of a problem");
  single.add_option("problem", dir)->required();
  single.callback([&] { time_forests(dir); });

  CLI11_PARSE(app, argc, argv);
}
