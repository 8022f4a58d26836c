#include "modalfront/study/train.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/experiment_options.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/store/model.hpp"
#include "modalfront/store/read.hpp"

namespace modalfront::cli {

void add_train(CLI::App& app) {
  struct Arguments {
    study::TrainOptions train;
    std::string store, output, rows;
  };
  const auto arguments = std::make_shared<Arguments>();
  study::TrainOptions& train = arguments->train;
  CLI::App& command = *app.add_subcommand(
      "train", "Save a model of some groups, or of a point that a search found");
  command.footer(
      "Example: modalfront train fma.yaml --groups audio,lyrics -o genres.h5\n"
      "Example: modalfront train fma.yaml --store fma.h5 --class Rock --without lyrics -o rock.h5");
  add_experiment_options(command, train.experiment);
  const auto add = [&](const char* name, const char* value, auto& field, const char* help) {
    return command.add_option(name, field, help)->type_name(value)->allow_extra_args(false);
  };
  add("-o,--output", "MODEL", arguments->output, "The model file to write")->required();
  CLI::Option* one = add("--class", "CLASS", train.class_name,
                         "Learn this class against the rest (default: all classes at once)");
  add("--groups,--pure", "A,B", train.groups, "Use no column of other groups");
  add("--without", "A,B", train.without, "Use no column of these groups");
  add("--rows", "ROWS", arguments->rows,
      "Train on all labelled items (the default without a class), on balanced ones from all folds "
      "(with one), or on one split's, which leaves a test error")
      ->check(CLI::IsMember({"all", "balanced", "split"}));
  add("--split", "N", train.split, "The split of the point, and of --rows split (default: 1)");

  CLI::Option* store = add("--store", "STORE", arguments->store,
                           "Use the columns of its point with the lowest validation error");
  for (CLI::Option* option :
       {store, command.add_flag("--knee", train.knee, "Take the front's knee instead"),
        add("--study", "NAME", train.study, "Choose among this study's points"),
        add("--target", "GROUP", train.target, "Choose among the runs that scored this group"),
        add("--repetition", "N", train.repetition, "Choose among this repetition's points")
            ->check(CLI::PositiveNumber)}) {
    option->group("A point of a store");
    if (option != store) option->needs(store);
  }
  for (CLI::Option* option :
       {add("--classifier", "NAME", train.classifier, "As in a study (default: forest)"),
        command.add_flag("--parents", train.parents, "Learn the classes of the top level")
            ->excludes(one),
        command.add_flag_callback(
            "--no-estimate", [&train] { train.cross_validate = false; },
            "Do not cross-validate")}) {
    option->group("Without a store")->excludes(store);
  }

  command.callback([arguments, store] {
    auto& [options, results, output, rows] = *arguments;
    if (options.experiment.experiment.extension() == ".h5") {
      throw InputError("name the experiment file first, and the store with --store");
    }
    for (std::size_t i = 0; i < study::training_rows_names.size(); ++i) {
      if (rows == study::training_rows_names[i]) options.rows = static_cast<study::TrainingRows>(i);
    }
    store::check_can_write_model(output);
    const study::Model model = store->count() == 0
                                   ? study::train_on_groups(options)
                                   : study::train_on_point(options, store::read_results(results));
    store::write_model(output, model);
    fmt::print("{}", study::describe_model(model, false));
  });
}

}  // namespace modalfront::cli
