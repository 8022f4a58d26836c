#include "modalfront/report/export.hpp"

#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "modalfront/store/read.hpp"

namespace modalfront::cli {

void add_export(CLI::App& app) {
  struct Arguments {
    std::string store;
    std::string table;
    bool verbatim = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("export", "Print one of a store's tables as CSV");
  command.footer("Example: modalfront export fma.h5 summary > summary.csv");
  command.add_option("STORE", arguments->store, "The store")->required();
  command.add_option("TABLE", arguments->table, "The table")
      ->required()
      ->check(CLI::IsMember(report::table_names()));
  command.add_flag("--verbatim", arguments->verbatim,
                   "Put no apostrophe before a name that a spreadsheet would run as a formula");
  command.callback([arguments] {
    const study::Results results = store::read_results(arguments->store);
    for (const std::string& warning : report::warnings(results))
      fmt::print(stderr, "{}\n", warning);
    report::export_table(results, arguments->table, std::cout,
                         arguments->verbatim ? report::Formulas::keep : report::Formulas::disarm);
  });
}

}  // namespace modalfront::cli
