#include <fmt/format.h>

#include "cli/commands.hpp"
#include "modalfront/study/draft.hpp"

namespace modalfront::cli {

void add_init(CLI::App& app) {
  CLI::App* command = app.add_subcommand("init", "Print a draft of an experiment for your tables");
  command->footer("Example: modalfront init tracks.csv audio.csv lyrics.arff > experiment.yaml");
  const auto files = std::make_shared<std::vector<std::string>>();
  command->add_option("FILE", *files, "The tables of labels and features")->required();
  command->callback([files] {
    const study::Draft draft = study::draft_experiment(*files);
    fmt::print("{}", draft.text);
    if (!draft.problem.empty()) fmt::print(stderr, "Before this can run: {}\n", draft.problem);
  });
}

}  // namespace modalfront::cli
