#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/run.hpp"
#include "modalfront/report/write.hpp"
#include "modalfront/store/read.hpp"
#include "modalfront/study/example.hpp"

namespace modalfront::cli {

void add_demo(CLI::App& app) {
  CLI::App* command = app.add_subcommand("demo", "Run a small study on generated data");
  command->footer("Example: modalfront demo my-demo");
  const auto folder = std::make_shared<std::string>("modalfront-demo");
  command->add_option("DIR", *folder, "The folder to write (default: modalfront-demo)");
  command->callback([folder] {
    const std::filesystem::path dir = *folder, store = dir / "results.h5";
    study::LoadOptions options;
    options.experiment = study::write_example(data::Shape::demo, 1, dir);
    // Said first, so that the summary is the last thing on the screen.
    fmt::print(stderr,
               "The demo's data is generated; {} states what was planted.\nThe report will be {}\n",
               options.experiment.string(), (dir / "report" / "index.html").string());
    run_experiment(options, store);
    report::write_report(store::read_results(store), dir / "report");
  });
}

}  // namespace modalfront::cli
