#include "modalfront/cluster/status.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"

namespace modalfront::cli {

void add_status(CLI::App& app) {
  struct Arguments {
    std::string store;
    bool mark = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("status", "Show how far a store is, also while it runs");
  command.footer("Example: modalfront status fma.h5");
  command.add_option("STORE", arguments->store, "The store")->required();
  command.add_flag("--mark", arguments->mark,
                   "Print only a word that changes with any progress, for scripts");
  command.callback([arguments] {
    const store::Status status = store::read_status(arguments->store);
    fmt::print("{}", arguments->mark ? cluster::progress_mark(status.ledger) + "\n"
                                     : cluster::status_text(status));
  });
}

}  // namespace modalfront::cli
