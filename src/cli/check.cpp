#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/experiment_options.hpp"
#include "modalfront/study/describe.hpp"

namespace modalfront::cli {

void add_check(CLI::App& app) {
  CLI::App* command =
      app.add_subcommand("check", "Validate an experiment, and show its data and cost");
  const auto options = std::make_shared<study::LoadOptions>();
  add_experiment_options(*command, *options);
  const CLI::Option* no_estimate =
      command->add_flag("--no-estimate")->description("Time no forests");
  command->callback([options, no_estimate] {
    const study::Plan plan = study::load_plan(*options);
    fmt::print("{}", study::describe_design(plan.design));
    if (no_estimate->count() > 0) return;
    const std::vector<study::Task> tasks = study::list_tasks(plan.design);
    fmt::print("{}", study::describe_cost(tasks, study::estimate(plan, tasks)));
  });
}

}  // namespace modalfront::cli
