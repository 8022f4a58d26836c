#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "modalfront/core/error.hpp"

int main(int argc, char** argv) {
  using namespace modalfront;
  CLI::App app{"Which groups of features matter for each class, and which can be dropped?",
               "modalfront"};
  cli::add_version(app);
  app.footer("Example: modalfront demo\nEach command has its own --help.");
  app.require_subcommand(1);

  // Inputs
  cli::add_demo(app);
  cli::add_synth(app);
  cli::add_init(app);
  cli::add_show(app);
  cli::add_check(app);

  // Running
  cli::add_run(app);
  cli::add_submit(app);
  cli::add_status(app);
  cli::add_merge(app);

  // Results
  cli::add_export(app);
  cli::add_report(app);
  cli::add_train(app);
  cli::add_predict(app);

  try {
    app.parse(argc, argv);
    if (!std::cout.flush() || std::fflush(stdout) != 0) {
      throw std::runtime_error("cannot write to standard output");
    }
    return 0;
  } catch (const CLI::RuntimeError& stop) {
    return stop.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const InputError& error) {
    fmt::print(stderr, "modalfront: {}\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "modalfront: {}\n", error.what());
    return 1;
  }
}
