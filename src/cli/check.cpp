#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/experiment_options.hpp"
#include "modalfront/report/inputs.hpp"
#include "modalfront/study/describe.hpp"

namespace modalfront::cli {

void add_check(CLI::App& app) {
  CLI::App* command =
      app.add_subcommand("check", "Validate an experiment, and show its data and cost");
  command->footer("Example: modalfront check experiments/fma.yaml --data-dir data");
  const auto options = std::make_shared<study::LoadOptions>();
  add_experiment_options(*command, *options);
  const CLI::Option* no_estimate = command->add_flag("--no-estimate")->description("Time nothing");
  const CLI::Option* values =
      command->add_flag("--values")
          ->description("Print instead the joined and encoded values, as CSV");
  command->callback([options, no_estimate, values] {
    const study::Plan plan = study::load_plan(*options);
    if (values->count() > 0) {
      report::write_csv(report::values_table(plan), std::cout);
      return;
    }
    fmt::print("{}", study::describe_design(plan.design));
    if (no_estimate->count() > 0) return;
    const std::vector<study::Task> tasks = study::list_tasks(plan.design);
    fmt::print("{}", study::describe_cost(tasks, study::estimate(plan, tasks)));
  });
}

}  // namespace modalfront::cli
