#include "modalfront/study/train.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "modalfront/data/folds.hpp"
#include "modalfront/study/choice.hpp"
#include "modalfront/study/columns.hpp"
#include "modalfront/study/differences.hpp"
#include "modalfront/study/problem.hpp"
#include "modalfront/study/searches.hpp"
#include "modalfront/table/text.hpp"
#include "study/labelling.hpp"
#include "study/loading.hpp"
#include "study/settings.hpp"

namespace modalfront::study {
namespace {

/// Commas and pluses part names, unless a backslash comes first, as in a combination's name.
std::vector<std::string> split_group_list(const std::string& list) {
  std::vector<std::string> names(1);
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i] == ',' || list[i] == '+') {
      names.emplace_back();
    } else {
      names.back() += list[i] == '\\' && i + 1 < list.size() ? list[++i] : list[i];
    }
  }
  for (std::string& name : names) name = std::string(table::trim(name));
  return names;
}

Bitset named_columns(const data::Dataset& outline, const std::vector<std::string>& lists) {
  std::vector<std::string> known(outline.groups.size()), names;
  std::ranges::transform(outline.groups, known.begin(), &data::Group::name);
  const auto is_known = [&](const std::string& name) {
    return std::ranges::count(known, name) > 0;
  };
  for (const std::string& typed : lists) {
    const std::string list = table::composed(typed);
    const std::vector<std::string> members = split_group_list(list);
    const auto unknown = std::ranges::find_if_not(members, is_known);
    if (unknown == members.end()) {
      names.insert(names.end(), members.begin(), members.end());
    } else if (is_known(list)) {
      names.push_back(list);
    } else {
      throw InputError("there is no group {}; the groups are {}", table::quote(*unknown),
                       table::list_some(known, 30));
    }
  }
  return columns_of(outline, names);
}

Bitset allowed_columns(const data::Dataset& outline, const TrainOptions& options) {
  Bitset allowed = options.groups.empty() ? Bitset::full(outline.columns.size())
                                          : named_columns(outline, options.groups);
  named_columns(outline, options.without).for_each([&](std::uint32_t c) { allowed.reset(c); });
  if (allowed.count() == 0) throw InputError("--without leaves no column to train on");
  return allowed;
}

void require_same_data(const Design& stored, const data::Dataset& dataset) {
  std::vector<Setting> present = list_settings(stored.experiment, dataset);
  std::erase_if(present, [](const Setting& each) { return !each.key.starts_with("data."); });
  const std::string differences =
      list_differences(stored.settings, "the store", present, "the experiment");
  if (differences.empty()) return;
  throw InputError(
      "the store was made from other data:\n{}Give the experiment, --data-dir and --set that `run` "
      "had, or run again",
      differences);
}

std::string measure_words(Measure measure) {
  return measure == Measure::balanced_error ? "balanced error"
                                            : fmt::format("error (1 - {})", name_of(measure));
}

/// Trains a model, and keeps the account of it.
class Trainer {
 public:
  Trainer(const TrainOptions& options, Loading loading, const std::string& class_name)
      : options_(options), schema_(std::move(loading.loaded.schema)) {
    plan_.values.swap(loading.loaded.dataset.values);
    plan_.design.outline = std::move(loading.loaded.dataset);
    plan_.design.experiment = std::move(loading.experiment);
    plan_.design.generated = loading.generated;
    labelling_ = make_labelling(outline(), class_name, options.parents);
    rows_ = options.rows.value_or(labelling_.target != nullptr ? TrainingRows::balanced
                                                               : TrainingRows::all);
    if (labelling_.target == nullptr && rows_ != TrainingRows::all) {
      throw InputError(
          "balanced rows and splits are those of one class against the rest; name it with --class");
    }
    if (options.split < 1 || options.split > outline().fold_count) {
      throw InputError("--split must be from 1 to {}, not {}", outline().fold_count, options.split);
    }
  }

  Model on_groups() && {
    const Experiment& experiment = plan_.design.experiment;
    const learn::ClassifierOptions classifier{options_.classifier, derive(experiment.seed, "model"),
                                              experiment.forest.trees};
    const std::vector<std::uint32_t> columns = allowed_columns(outline(), options_).members();
    data::Split split;
    if (rows_ == TrainingRows::split) {
      if (const auto reason = data::reason_to_skip(outline(), *labelling_.target)) {
        throw InputError("the class {} has no splits: {}", table::quote(labelling_.target->name),
                         *reason);
      }
      split = data::make_split(outline(), *labelling_.target, options_.split, experiment.seed);
    }
    Model model = fit(columns, split, classifier, nullptr);
    if (rows_ == TrainingRows::split) {
      quote_test(model, test(model, columns, split), Measure::balanced_error);
    } else if (const auto found = options_.cross_validate ? cross_validate(plan_, labelling_, rows_,
                                                                           columns, classifier)
                                                          : std::nullopt) {
      model.account.push_back(
          fmt::format("Error to quote: balanced error {:.4f} and accuracy {:.4f}, in "
                      "cross-validation on the experiment's {} "
                      "folds. That trains on fewer rows than this model has.",
                      found->balanced_error, found->accuracy, outline().fold_count));
      add_fact(model, "cross_validated_error", found->balanced_error);
      add_fact(model, "cross_validated_accuracy", found->accuracy);
    } else {
      model.account.push_back(
          fmt::format("Error to quote: none was measured{}.",
                      options_.cross_validate ? ", since one fold has all of a class" : ""));
    }
    return model;
  }

  Model on_point(const Results& results) && {
    const Choice choice = choose_point(
        results, {labelling_.target->name, options_.split, options_.study, options_.target,
                  options_.repetition, allowed_columns(outline(), options_), options_.knee});
    const auto& [task, study, point, points, runs] = choice;
    const data::Split& split = split_of(results.design, task);
    const std::vector<std::uint32_t> columns = point.subset.members();
    Model model = fit(columns, split, scoring_of(results.design, task).classifier, &point.subset);
    model.account.push_back(fmt::format(
        "Chosen on validation: {} {} points of {} {} in split {}. It is from the study {}{}, "
        "repetition {}. "
        "Its validation {}, {:.4f}, is too low to quote.",
        options_.knee ? "the knee of" : "the lowest error of", points, runs,
        runs == 1 ? "run" : "runs", task.split, table::quote(task.study),
        task.group.empty() ? "" : ", target " + table::quote(task.group), task.repetition,
        measure_words(study.measure), point.validation.error(study.measure)));
    add_fact(model, "study", task.study);
    add_fact(model, "target", task.group);
    add_fact(model, "repetition", task.repetition);
    add_fact(model, "validation_error", point.validation.error(study.measure));
    if (rows_ == TrainingRows::split) {
      if (test(model, columns, split) != point.test) {
        throw InputError(
            "the model does not repeat the point's stored test error, so another version of "
            "modalfront made the store; run the experiment again");
      }
      quote_test(model, point.test, study.measure);
      return model;
    }
    model.account.push_back(fmt::format(
        "Error to quote: this model has no test error, since it learned from every fold. The same "
        "columns, trained "
        "on the split's {} rows (--rows split), have a test {} of {:.4f}{}.",
        split.train.items.size(), measure_words(study.measure), point.test.error(study.measure),
        rows_ == TrainingRows::all
            ? "; those rows are balanced and these are not, so that figure does not carry over"
            : "; quote that as an estimate"));
    add_fact(model, "split", task.split);
    add_fact(model, "measure", name_of(study.measure));
    add_fact(model, "split_test_error", point.test.error(study.measure));
    return model;
  }

 private:
  const data::Dataset& outline() const { return plan_.design.outline; }

  template <class Value>
  static void add_fact(Model& model, const char* key, const Value& value) {
    model.facts.push_back({key, fmt::format("{}", value)});
  }

  Model fit(const std::vector<std::uint32_t>& columns, const data::Split& split,
            const learn::ClassifierOptions& classifier, const Bitset* point) {
    const std::vector<std::uint32_t> rows =
        rows_ == TrainingRows::split
            ? split.train.items
            : choose_rows(plan_.design, labelling_, Bitset::full(outline().ids.size()).members(),
                          rows_);
    const Course course(plan_, labelling_, rows, columns);
    // A search's classifier draws among all columns, so only the search's own rows repeat it.
    learn::Model fitted =
        rows_ == TrainingRows::split && point != nullptr
            ? learn::Model(make_problem(plan_, split).training, *point, classifier)
            : learn::Model(course.training(), Bitset::full(columns.size()), classifier);
    Model model{
        std::move(schema_),    {}, course.medians(), labelling_.classes, std::move(fitted), {}, {},
        plan_.design.generated};
    const std::vector<data::Derivation> every = std::exchange(model.schema.columns, {});
    for (const std::uint32_t c : columns) {
      model.schema.columns.push_back(every[c]);
      model.names.push_back(outline().columns[c].name);
    }
    model.account = {describe_task(model, classifier.name), describe_rows(rows)};
    if (labelling_.target != nullptr) add_fact(model, "class", labelling_.target->name);
    add_fact(model, "rows", training_rows_names[static_cast<std::size_t>(rows_)]);
    add_fact(model, "training_items", rows.size());
    add_fact(model, "seed", plan_.design.experiment.seed);
    return model;
  }

  std::string describe_task(const Model& model, const std::string& asked) const {
    const std::string& name = model.classifier.name();
    return fmt::format(
        "Classifier: {}{}, on {} of the {} columns, for {}.", name,
        name == asked ? "" : fmt::format(" (chosen by {} on the training rows)", asked),
        model.names.size(), outline().columns.size(),
        labelling_.target != nullptr ? table::quote(labelling_.target->name) + " against the rest"
                                     : fmt::format("{} classes ({})", model.classes.size(),
                                                   table::list_some(model.classes, 10)));
  }

  std::string describe_rows(std::span<const std::uint32_t> rows) const {
    const std::size_t items = outline().ids.size();
    if (rows_ == TrainingRows::all) {
      return fmt::format("Trained on: all {} labelled items.", items);
    }
    const std::size_t positives =
        std::ranges::count_if(rows, [&](std::uint32_t row) { return labelling_.labels[row] == 1; });
    return fmt::format("Trained on: {} of the class's {} items and {} of the {} others, {}.",
                       positives, labelling_.target->items.size(), rows.size() - positives,
                       items - labelling_.target->items.size(),
                       rows_ == TrainingRows::split
                           ? fmt::format("the training rows of split {}", options_.split)
                           : "from all folds, balanced as a study's training rows are");
  }

  Confusion test(const Model& model, const std::vector<std::uint32_t>& columns,
                 const data::Split& split) const {
    const Course course(plan_, labelling_, split.train.items, columns);
    return learn::confusion(model.classifier.vote(course.values(split.test.items)),
                            split.test.positive);
  }

  void quote_test(Model& model, const Confusion& test, Measure measure) const {
    model.account.push_back(
        fmt::format("Error to quote: its test {}, {:.4f}. Of the test fold, it misses {} of the "
                    "class's {} items and takes {} of the {} others for it.",
                    measure_words(measure), test.error(measure), test.false_negatives,
                    test.positives, test.false_positives, test.negatives));
    add_fact(model, "split", options_.split);
    add_fact(model, "measure", name_of(measure));
    add_fact(model, "test_error", test.error(measure));
  }

  const TrainOptions& options_;
  data::Schema schema_;
  Plan plan_;
  Labelling labelling_;
  TrainingRows rows_ = TrainingRows::all;
};

/// The class that the searches are for, if there is no choice to make.
std::string only_class(const Experiment& experiment) {
  std::vector<std::string> names;
  for (const Study& study : experiment.studies) {
    for (const std::string& name : study.classes) {
      if (is_search(study) && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  if (names.size() == 1) return names[0];
  if (names.empty()) {
    throw InputError(
        "the store has no searches, and so no points; leave out --store, and name the groups with "
        "--groups");
  }
  throw InputError(
      "a point is for one class against the rest; name it with --class: {}. For all classes at "
      "once, leave out --store",
      table::list_some(names, 30));
}

}  // namespace

Model train_on_groups(const TrainOptions& options) {
  if (!learn::is_classifier(options.classifier)) {
    throw InputError("the classifier must be {}, not {}", learn::classifier_choices(),
                     table::quote(options.classifier));
  }
  return Trainer(options, load_data(options.experiment), options.class_name).on_groups();
}

Model train_on_point(const TrainOptions& options, const Results& results) {
  const Experiment& stored = results.design.experiment;
  const std::string class_name =
      options.class_name.empty() ? only_class(stored) : options.class_name;
  Loading loading = load_data(options.experiment, stored.seed);
  require_same_data(results.design, loading.loaded.dataset);
  loading.experiment = stored;
  return Trainer(options, std::move(loading), class_name).on_point(results);
}

}  // namespace modalfront::study
