#include <fmt/format.h>

#include "cli/commands.hpp"
#include "modalfront/study/draft.hpp"

namespace modalfront::cli {

void add_init(CLI::App& app) {
  CLI::App* command = app.add_subcommand("init", "Print a draft of an experiment for your tables");
  command->footer("Example: modalfront init tracks.csv audio.csv lyrics.arff > experiment.yaml");
  const auto files = std::make_shared<std::vector<std::string>>();
  command->add_option("FILE", *files, "The tables of labels and features")->required();
  const auto known = std::make_shared<data::KnownKeys>();
  command->add_option("--class", known->class_column, "The column of classes (default: a guess)")
      ->type_name("COLUMN");
  command
      ->add_option("--block", known->block_column,
                   "The column, such as the artist, whose items stay in one fold")
      ->type_name("COLUMN");
  command->callback([files, known] {
    const study::Draft draft = study::draft_experiment(*files, *known);
    fmt::print("{}", draft.text);
    if (!draft.problem.empty()) fmt::print(stderr, "Before this can run: {}\n", draft.problem);
  });
}

}  // namespace modalfront::cli
