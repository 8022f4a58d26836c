// The tables of combinations studies, which came with format 2.
#include <array>

#include "modalfront/study/combinations.hpp"
#include "store/task_rows.hpp"

namespace modalfront::store {
namespace {

struct FoldRow {
  std::string study;
  std::uint32_t repetition = 0, item = 0, fold = 0;

  void columns(auto column) {
    column("study", study);
    column("repetition", repetition);
    column("item", item);
    column("fold", fold);
  }
};

/// For other readers, as is the next; this one works both out from the design.
struct SetRow {
  std::string study;
  std::uint32_t position = 0;
  std::string groups;

  void columns(auto column) {
    column("study", study);
    column("position", position);
    column("groups", groups);
  }
};

struct LabelRow {
  std::string level;
  std::uint32_t label = 0;
  std::string class_name;

  void columns(auto column) {
    column("level", level);
    column("label", label);
    column("class", class_name);
  }
};

struct ModelRow {
  std::uint32_t task = 0, position = 0;
  std::string model;
  std::uint32_t items = 0;

  void columns(auto column) {
    column("task", task);
    column("position", position);
    column("model", model);
    column("items", items);
  }
};

struct PredictionTables {
  study::TaskKind kind;
  const char* tasks;
  const char* models;
  const char* labels;
};

constexpr std::array<PredictionTables, 2> prediction_tables{{
    {study::TaskKind::combination, "combination_tasks", "combination_models", "combination_labels"},
    {study::TaskKind::verdict, "verdict_tasks", "verdict_models", "verdict_labels"},
}};

void check_folds(const study::Design& design, const study::Study& study) {
  const study::Folding& folding = cross_validation_of(design, study.name);
  const bool whole =
      folding.fold_count >= 2 && folding.folds.size() == study.repeats &&
      std::ranges::all_of(folding.folds, [&](const std::vector<std::uint32_t>& folds) {
        return folds.size() == design.outline.ids.size() &&
               Bitset(folding.fold_count, folds).count() == folding.fold_count;
      });
  if (!whole) throw std::invalid_argument("the folds of " + study.name + " are not whole");
}

}  // namespace

void write_cross_validations(hid_t file, const study::Design& design) {
  h5::write_table<FoldRow>(file, "cross_validation", [&](auto emit) {
    for (const study::Folding& folding : design.cross_validations) {
      for (std::uint32_t repeat = 0; repeat < folding.folds.size(); ++repeat) {
        std::uint32_t item = 0;
        for (const std::uint32_t fold : folding.folds[repeat]) {
          emit({folding.study, repeat + 1, item++, fold + 1});
        }
      }
    }
  });
  h5::write_table<SetRow>(file, "sets", [&](auto emit) {
    for (const study::Study& study : design.experiment.studies) {
      if (is_search(study)) continue;
      const study::Combinations combinations(design, study);
      std::uint32_t position = 0;
      for (const study::GroupSet& set : combinations.sets()) {
        emit({study.name, position++, name_of(study, set)});
      }
    }
  });
  h5::write_table<LabelRow>(file, "levels", [&](auto emit) {
    if (design.cross_validations.empty()) return;
    for (const study::Level& level : study::levels_of(design.outline)) {
      std::uint32_t label = 0;
      for (const data::Class* each : level.classes) emit({level.name, label++, each->name});
    }
  });
}

void read_cross_validations(hid_t file, study::Design& design) {
  if (format_of(file) < 2) return;
  auto& all = design.cross_validations;
  h5::read_table<FoldRow>(file, "cross_validation", [&](const FoldRow& row) {
    if (all.empty() || all.back().study != row.study) all.push_back({row.study, 0, {}});
    auto& [study, fold_count, folds] = all.back();
    if (row.repetition != folds.size() || folds.empty()) folds.emplace_back();
    if (row.item != folds.back().size() || row.fold - 1 >= design.outline.ids.size()) {
      throw std::invalid_argument("a row of cross_validation is out of place");
    }
    folds.back().push_back(row.fold - 1);
    fold_count = std::max(fold_count, row.fold);
  });
  for (const study::Study& study : design.experiment.studies) {
    if (!is_search(study)) check_folds(design, study);
  }
}

void write_predictions(hid_t file, const Ledger& ledger) {
  for (const PredictionTables& tables : prediction_tables) {
    const Finished tasks = write_finished(file, tables.tasks, ledger, tables.kind);
    h5::write_table<ModelRow>(file, tables.models, [&](auto emit) {
      for (std::uint32_t task = 0; task < tasks.size(); ++task) {
        std::uint32_t position = 0;
        for (const auto& [model, labels] : tasks[task]->predictions) {
          emit({task, position++, model, static_cast<std::uint32_t>(labels.size())});
        }
      }
    });
    std::size_t rows = 0, width = 1;
    for (const study::Result* result : tasks) {
      rows += result->predictions.size();
      width = std::max(width, result->predictions.front().labels.size());
    }
    h5::RowWriter matrix(file, tables.labels, rows, width);
    for (const study::Result* result : tasks) {
      for (const auto& [model, labels] : result->predictions) {
        std::ranges::copy(labels, matrix.next());
      }
    }
    matrix.close();
  }
}

void read_predictions(hid_t file, Ledger& ledger) {
  if (format_of(file) < 2) return;
  for (const PredictionTables& tables : prediction_tables) {
    std::vector<study::Result> results = read_finished(file, tables.tasks, tables.kind);
    h5::RowReader matrix(file, tables.labels);
    h5::read_table<ModelRow>(file, tables.models, [&](const ModelRow& row) {
      if (row.items > matrix.width()) throw std::invalid_argument("labels do not fit their models");
      const char* labels = matrix.next();
      results.at(row.task).predictions.push_back({row.model, {labels, labels + row.items}});
    });
    for (study::Result& result : results) ledger.add(std::move(result));
  }
}

}  // namespace modalfront::store
