#include <fmt/format.h>

#include "cli/commands.hpp"
#include "modalfront/study/example.hpp"

namespace modalfront::cli {

void add_synth(CLI::App& app) {
  struct Arguments {
    std::string shape, folder;
    Seed seed = 1;
  };
  CLI::App* command =
      app.add_subcommand("synth", "Write generated data with a planted truth, and its experiment");
  command->footer("Example: modalfront synth --shape slac data/generated-slac");
  const auto arguments = std::make_shared<Arguments>();
  command->add_option("--shape", arguments->shape, "A data set of the 2022 paper, or the demo's")
      ->required()
      ->check(CLI::IsMember({"slac", "lmd", "demo"}));
  command->add_option("--seed", arguments->seed, "Another seed gives other data (default: 1)");
  command->add_option("DIR", arguments->folder, "The folder to write")->required();
  command->callback([arguments] {
    const data::Shape shape = arguments->shape == "slac"  ? data::Shape::slac
                              : arguments->shape == "lmd" ? data::Shape::lmd
                                                          : data::Shape::demo;
    const auto experiment = study::write_example(shape, arguments->seed, arguments->folder);
    fmt::print(stderr, "Wrote generated data. {} states what was planted.\n", experiment.string());
  });
}

}  // namespace modalfront::cli
