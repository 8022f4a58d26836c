#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/reading_options.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/report/table.hpp"
#include "modalfront/store/model.hpp"

namespace modalfront::cli {
namespace {

report::Table answers_table(const study::Answers& answers,
                            const std::vector<std::string>& classes) {
  report::Table shown{"answers", "", answers.ids.size(), {}};
  const auto add = [&](const std::string& name, std::function<report::Cell(std::size_t)> cell) {
    shown.columns.push_back({name, name, report::Column::Role::number, std::move(cell)});
  };
  add("id", [&](std::size_t row) { return answers.ids[row]; });
  add("class", [&](std::size_t row) { return classes[answers.labels[row]]; });
  add("probability", [&](std::size_t row) { return report::Number{answers.probabilities[row]}; });
  for (std::size_t c = 0; !answers.all_probabilities.empty() && c < classes.size(); ++c) {
    add("p(" + classes[c] + ')', [&, c](std::size_t row) {
      return report::Number{answers.all_probabilities[row * classes.size() + c]};
    });
  }
  return shown;
}

/// The readers' messages name an experiment's keys, in backticks.
study::Answers answer(const study::Model& model, const data::NewTables& tables, bool every_class) {
  try {
    return study::predict(model, tables, every_class);
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find('`') == std::string_view::npos) throw;
    throw InputError("{}. For predict, such keys are options, as in --missing -999", error.what());
  }
}

}  // namespace

void add_predict(CLI::App& app) {
  struct Arguments {
    std::string model;
    data::NewTables tables;
    bool every_class = false, verbatim = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  data::NewTables& tables = arguments->tables;
  CLI::App& command = *app.add_subcommand(
      "predict", "Apply a model to new tables, and print id, class and probability as CSV");
  command.footer(
      "Example: modalfront predict genres.h5 new-audio.csv lyrics=words.arff > genres.csv");
  command.add_option("MODEL", arguments->model, "The model file")->required();
  command.add_option("FILE", tables.files, "The tables; GROUP=FILE says whose one is");
  command
      .add_option_function<std::string>(
          "--data-dir", [&tables](const std::string& path) { tables.folder = path; },
          "A folder that has the tables under the experiment's names")
      ->type_name("DIR");
  command
      .add_option("--id", tables.id, "The column that names the items (default: as in training)")
      ->type_name("COLUMN");
  command.add_option("--items", tables.items, "A table that lists the ids to answer for, in order")
      ->type_name("FILE");
  command
      .add_option_function<std::string>(
          "--missing-items",
          [&tables](const std::string& text) {
            tables.missing_items =
                text == "drop" ? data::MissingItems::drop : data::MissingItems::impute;
          },
          "For an item that a table lacks (default: as in the experiment)")
      ->check(CLI::IsMember({"drop", "impute"}));
  command.add_flag("--all", arguments->every_class, "Add every class's probability");
  command.add_flag("--verbatim", arguments->verbatim,
                   "Put no apostrophe before a name that a spreadsheet would run as a formula");
  add_reading_options(command, tables.options, "Reading, where it differs from training");
  command.callback([arguments] {
    const study::Model model = store::read_model(arguments->model);
    const study::Answers answers = answer(model, arguments->tables, arguments->every_class);
    if (model.generated) fmt::print(stderr, "The model was trained on generated data.\n");
    for (const std::string& note : answers.notes) fmt::print(stderr, "{}\n", note);
    report::write_csv(answers_table(answers, model.classes), std::cout,
                      arguments->verbatim ? report::Formulas::keep : report::Formulas::disarm);
  });
}

}  // namespace modalfront::cli
