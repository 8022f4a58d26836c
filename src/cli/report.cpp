#include <fmt/format.h>

#include "cli/commands.hpp"
#include "modalfront/report/export.hpp"
#include "modalfront/report/write.hpp"
#include "modalfront/store/read.hpp"

namespace modalfront::cli {

void add_report(CLI::App& app) {
  struct Arguments {
    std::string store;
    std::string dir;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand(
      "report",
      "Write a store's findings as a web page, with CSV and LaTeX tables and SVG figures");
  command.footer("Example: modalfront report fma.h5 -o fma-report");
  command.add_option("STORE", arguments->store, "The store")->required();
  command.add_option("-o,--output", arguments->dir,
                     "The folder; by default NAME-report beside NAME.h5");
  command.callback([arguments] {
    const study::Results results = store::read_results(arguments->store);
    for (const std::string& warning : report::warnings(results))
      fmt::print(stderr, "{}\n", warning);
    std::filesystem::path dir = arguments->dir;
    if (dir.empty()) dir = std::filesystem::path(arguments->store).replace_extension() += "-report";
    report::write_report(results, dir);
    fmt::print("{}\n", (dir / "index.html").string());
  });
}

}  // namespace modalfront::cli
