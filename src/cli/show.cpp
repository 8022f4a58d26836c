#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/reading_options.hpp"
#include "modalfront/report/inputs.hpp"
#include "modalfront/store/model.hpp"
#include "modalfront/table/read.hpp"

namespace modalfront::cli {

void add_show(CLI::App& app) {
  CLI::App* command = app.add_subcommand(
      "show", "Print a feature file as it is read, as plain CSV; or describe a model");
  command->footer("Example: modalfront show features.arff | head");
  const auto file = std::make_shared<std::string>();
  const auto options = std::make_shared<table::ReadOptions>();
  command->add_option("FILE", *file, "CSV, TSV, ARFF, ACE XML, .npy, HDF5, or a model")->required();
  add_reading_options(*command, *options, "Reading");
  command->callback([file, options] {
    if (store::is_model(*file)) {
      fmt::print("{}", study::describe_model(store::read_model(*file), true));
      return;
    }
    const table::Table read = table::read(*file, *options);
    for (const std::string& note : read.notes) fmt::print(stderr, "{} {}.\n", *file, note);
    for (const table::SharedColumn& column : read.columns) {
      const std::string problem = table::classify(read, *column).problem;
      if (!problem.empty()) fmt::print(stderr, "{}.\n", problem);
    }
    report::write_csv(report::cells_table(read), std::cout);
  });
}

}  // namespace modalfront::cli
