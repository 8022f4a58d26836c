#include "modalfront/store/merge.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"

namespace modalfront::cli {

void add_merge(CLI::App& app) {
  struct Arguments {
    std::vector<std::string> inputs;
    std::string output;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("merge", "Join the shards of an experiment");
  command.footer("Example: modalfront merge fma.shard-*.h5 -o fma.h5");
  command.add_option("STORE", arguments->inputs, "The stores to join")->required();
  command.add_option("-o,--output", arguments->output, "The joined store; what it holds is kept")
      ->type_name("STORE")
      ->required();
  command.callback([arguments] {
    const std::vector<std::filesystem::path> inputs(arguments->inputs.begin(),
                                                    arguments->inputs.end());
    const store::Ledger merged = store::merge(inputs, arguments->output);
    const std::size_t missing = merged.tasks().size() - merged.done();
    fmt::print(stderr, "{} holds {} finished tasks; {} are missing.\n", arguments->output,
               merged.done(), missing == 0 ? "none" : std::to_string(missing));
  });
}

}  // namespace modalfront::cli
