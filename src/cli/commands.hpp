#pragma once

#include <CLI/CLI.hpp>

namespace modalfront::cli {

void add_version(CLI::App& app);

/// Each of these adds one command to the program. A command does its work in its callback. It fails
/// by throwing; `throw CLI::RuntimeError(status)` sets the exit status and prints nothing.

// Inputs
void add_demo(CLI::App& app);
void add_synth(CLI::App& app);
void add_init(CLI::App& app);
void add_show(CLI::App& app);
void add_check(CLI::App& app);

// Running
void add_run(CLI::App& app);
void add_submit(CLI::App& app);
void add_status(CLI::App& app);
void add_merge(CLI::App& app);

// Results
void add_export(CLI::App& app);
void add_report(CLI::App& app);
void add_train(CLI::App& app);
void add_predict(CLI::App& app);

}  // namespace modalfront::cli
