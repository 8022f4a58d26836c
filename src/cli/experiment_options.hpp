#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "modalfront/study/load.hpp"

namespace modalfront::cli {

/// Adds EXPERIMENT, --data-dir and --set to a command. Parsing fills `options`, which must outlive
/// the command.
inline void add_experiment_options(CLI::App& command, study::LoadOptions& options) {
  command
      .add_option_function<std::string>(
          "EXPERIMENT", [&options](const std::string& path) { options.experiment = path; },
          "The experiment file")
      ->required();
  command
      .add_option_function<std::string>(
          "--data-dir", [&options](const std::string& path) { options.data_dir = path; },
          "The folder that the experiment's paths start from (default: its own)")
      ->type_name("DIR");
  command
      .add_option("--set", options.overrides,
                  "Override a key of the experiment, as in search.repetitions=1")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

}  // namespace modalfront::cli
