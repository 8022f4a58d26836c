#include "cli/run.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/experiment_options.hpp"
#include "modalfront/cluster/duration.hpp"
#include "modalfront/cluster/run.hpp"
#include "modalfront/report/summary.hpp"
#include "modalfront/study/estimate.hpp"

namespace modalfront::cli {
namespace {

cluster::Computation computation_of(const study::LoadOptions& experiment) {
  return {
      .load = [experiment] { return study::load_plan(experiment); },
      .estimate = [](const auto& plan, auto tasks) { return study::estimate(plan, tasks).seconds; },
      .make_work = [](const study::Plan& plan) -> cluster::Work {
        return [runner = std::make_shared<study::Runner>(plan)](
                   const auto& task, const auto& control) { return runner->run(task, control); };
      }};
}

void run_and_summarise(const study::LoadOptions& experiment, const cluster::RunOptions& options) {
  auto outcome = cluster::run(computation_of(experiment), options);
  if (!outcome) throw CLI::RuntimeError(0);
  // A shard has some repetitions of every figure, and so no figure.
  if (outcome->ending != cluster::Ending::stopped && options.shard.count == 1) {
    fmt::print("{}", report::summary_text(std::move(outcome->ledger).results()));
  }
  if (outcome->ending != cluster::Ending::complete) {
    throw CLI::RuntimeError(static_cast<int>(outcome->ending));
  }
}

}  // namespace

void run_experiment(const study::LoadOptions& experiment, const std::filesystem::path& store) {
  cluster::RunOptions options;
  options.store = store;
  run_and_summarise(experiment, options);
}

void add_run(CLI::App& app) {
  struct Arguments {
    study::LoadOptions experiment;
    cluster::RunOptions run;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      *app.add_subcommand("run", "Compute what a store lacks, alone or under mpirun or srun");
  command.footer(
      "Example: mpirun -n 8 modalfront run fma.yaml -o fma.h5\n"
      "Exit status: 0 done; 1 failure; 2 bad input; 3 stopped early, and the same command carries "
      "on.");
  add_experiment_options(command, arguments->experiment);

  cluster::RunOptions& run = arguments->run;
  const auto add = [&](const char* name, const char* value, const char* help,
                       const std::function<void(const std::string&)>& take) {
    command.add_option_function<std::string>(name, take, help)->type_name(value);
  };
  add("-o,--output", "STORE", "The store (default: the experiment's name with .h5, in this folder)",
      [&run](const std::string& text) { run.store = text; });
  command
      .add_option("--threads", run.threads,
                  "Searches at a time on each rank (default: its share of the usable cores)")
      ->check(CLI::Range(1, 4096));
  add("--shard", "I/N", "Compute only part I of N; `merge` joins the parts",
      [&run](const std::string& text) { run.shard = store::Shard::parse(text); });
  add("--reuse", "STORE", "Copy the results that this store has, instead of computing them",
      [&run](const std::string& text) { run.reuse = text; });
  add("--time-limit", "T", "Save and stop after this long: 90s, 30m, 1h30m or 12:00:00",
      [&run](const std::string& text) { run.time_limit = cluster::parse_duration(text); });

  command.callback([arguments] {
    auto& [experiment, options] = *arguments;
    if (options.store.empty()) {
      options.store = options.shard.file_for(experiment.experiment.stem() += ".h5");
    }
    run_and_summarise(experiment, options);
  });
}

}  // namespace modalfront::cli
