// The tables of how each set of groups does among all the classes of a level.
#include "report/combination_tables.hpp"

#include "report/tabulate.hpp"

namespace modalfront::report {
namespace {

/// One entry in a list of a level's.
struct LevelRow {
  const CombinationsResult* result;
  const LevelResult* of_level;
  std::size_t index;

  const SetResult& set() const { return of_level->sets[index]; }
  const std::string& class_name(std::size_t label) const {
    return of_level->level.classes[label]->name;
  }
};

/// The entries of one of the levels' lists.
template <class Entry>
std::vector<LevelRow> rows_of(const Analysis& analysis, std::vector<Entry> LevelResult::*list) {
  std::vector<LevelRow> rows;
  for (const CombinationsResult& result : analysis.combinations) {
    for (const LevelResult& of_level : result.levels) {
      for (std::size_t i = 0; i < (of_level.*list).size(); ++i) {
        rows.push_back({&result, &of_level, i});
      }
    }
  }
  return rows;
}

std::vector<LevelRow> finished_sets(const Analysis& analysis) {
  std::vector<LevelRow> rows = rows_of(analysis, &LevelResult::sets);
  std::erase_if(rows, [](const LevelRow& row) { return !known(row.set().accuracy.plain); });
  return rows;
}

template <class Row>
Tabulate<Row> by_level(std::string name, std::string caption, std::vector<Row> rows) {
  Tabulate<Row> table(std::move(name), std::move(caption), std::move(rows));
  table.key("study", [](const Row& row) { return row.result->study.name; })
      .key("level", [](const Row& row) { return row.of_level->level.name; });
  return table;
}

template <class Row>
Tabulate<Row> by_set(std::string name, std::string caption, std::vector<Row> rows) {
  return by_level(std::move(name), std::move(caption), std::move(rows))
      .key("groups", [](const Row& row) { return row.result->set_name(row.index); });
}

template <class Get>
Tabulate<LevelRow>& add_accuracy(Tabulate<LevelRow>& table, Get get) {
  using Row = const LevelRow&;
  return table.number("accuracy", [=](Row row) { return Number{get(row).plain}; })
      .number("weighted_accuracy|weighted", [=](Row row) { return Number{get(row).weighted}; })
      .number("balanced_error", [=](Row row) { return Number{get(row).balanced_error}; });
}

/// The predictions of one task. Nothing is copied, for there can be many millions.
struct PredictedRun : LevelRow {
  const study::Result* task;
  std::shared_ptr<const std::vector<std::uint32_t>> items;
  std::size_t end;  ///< Of its rows in the table.
};

std::vector<PredictedRun> predicted_runs(const Analysis& analysis) {
  std::vector<PredictedRun> runs;
  std::size_t end = 0;
  for (const LevelRow& row : finished_sets(analysis)) {
    const std::vector<const study::Result*>& tasks = row.set().tasks;
    // Every set of a study has the same folds, in the same order.
    const bool follows = !runs.empty() && runs.back().result == row.result;
    for (const study::Result* task : tasks) {
      auto items = follows ? runs[runs.size() - tasks.size()].items
                           : std::make_shared<const std::vector<std::uint32_t>>(
                                 tested_items(analysis.design, task->task));
      end += items->size();
      runs.push_back({row, task, std::move(items), end});
    }
  }
  return runs;
}

}  // namespace

Table combinations_table(const Analysis& analysis) {
  auto table = by_set("combinations",
                      "Each set of groups among all the classes of a level, cross-validated. In "
                      "the weighted accuracy, an error counts 0.5 within the parent and 1.5 "
                      "outside it.",
                      finished_sets(analysis));
  return add_accuracy(table, [](const LevelRow& row) { return row.set().accuracy; }).table();
}

Table combination_sizes_table(const Analysis& analysis) {
  using Row = const LevelRow&;
  const auto size = [](Row row) { return row.of_level->sizes[row.index]; };
  std::vector<LevelRow> rows = rows_of(analysis, &LevelResult::sizes);
  std::erase_if(rows, [&](Row row) { return !known(size(row).mean.plain); });
  auto table = by_level(
      "combination_sizes",
      "Means over the sets with a number of groups, and the share of single groups' errors that is "
      "gone. p is from a one-sided signed-rank test of each set against the mean of its subsets "
      "with one group less. Sets share their items, so it does not speak of other data.",
      std::move(rows));
  table.key("size|groups", [=](Row row) { return size(row).size; }).number("sets", [=](Row row) {
    return size(row).sets;
  });
  return add_accuracy(table, [=](Row row) { return size(row).mean; })
      .number("error_reduction|reduction",
              [=](Row row) { return Number{size(row).error_reduction}; })
      .number("n", [=](Row row) { return size(row).pairs; })
      .number("p", [=](Row row) { return probability(size(row).p); })
      .number("p_weighted", [=](Row row) { return probability(size(row).p_weighted); })
      .table();
}

Table weighting_table(const Analysis& analysis) {
  using Row = const LevelRow&;
  const auto of = [](Row row) { return row.of_level->weightings[row.index]; };
  std::vector<LevelRow> rows = rows_of(analysis, &LevelResult::weightings);
  std::erase_if(rows, [&](Row row) { return !known(of(row).test.mean); });
  return by_level("weighting",
                  "Weighted less plain accuracy, over all sets and over those with one group, with "
                  "a two-sided paired t-test. Above zero, most errors stay within the parent. Sets "
                  "share their items, so p does not speak of other data.",
                  std::move(rows))
      .key("with",
           [=](Row row) { return of(row).group ? row.result->study.targets[*of(row).group] : ""; })
      .number("n", [=](Row row) { return of(row).sets; })
      .number("difference", [=](Row row) { return Number{of(row).test.mean}; })
      .number("t",
              [=](Row row) {
                return Number{of(row).test.t, 2};
              })
      .number("p", [=](Row row) { return probability(of(row).test.p); })
      .table();
}

Table classifiers_table(const Analysis& analysis) {
  struct Row : LevelRow, ModelCount {};
  std::vector<Row> rows;
  for (const LevelRow& row : finished_sets(analysis)) {
    for (const ModelCount& count : count_models({&row.set(), 1})) rows.push_back({row, count});
  }
  return by_set("classifiers",
                "The classifier of each set of groups, and in how many folds. Under auto it is "
                "chosen anew in each fold, on the training rows alone.",
                std::move(rows))
      .text("classifier", [](const Row& row) { return row.model; })
      .number("folds", [](const Row& row) { return row.folds; })
      .table();
}

Table confusions_table(const Analysis& analysis) {
  struct Row : LevelRow {
    std::size_t truth, said;
    std::uint64_t items;
  };
  std::vector<Row> rows;
  for (const LevelRow& row : finished_sets(analysis)) {
    const std::size_t classes = row.of_level->level.classes.size();
    const auto counts = confusion_matrix(analysis.design, row.of_level->level, row.set());
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
      if (counts[cell] > 0) rows.push_back({row, cell / classes, cell % classes, counts[cell]});
    }
  }
  return by_set("confusions",
                "The cells of each confusion matrix that are not zero, over all repeats.",
                std::move(rows))
      .key("class", [](const Row& row) { return row.class_name(row.truth); })
      .key("predicted", [](const Row& row) { return row.class_name(row.said); })
      .number("items", [](const Row& row) { return row.items; })
      .table();
}

Table predictions_table(const Analysis& analysis) {
  const auto runs = std::make_shared<const std::vector<PredictedRun>>(predicted_runs(analysis));
  Table table{"predictions",
              "Each item's class as predicted by a model of the other folds.",
              runs->empty() ? 0 : runs->back().end,
              {}};
  using Part = const PredictedRun&;
  const auto add = [&](const char* name, Column::Role role, auto get) {
    table.columns.push_back({name, name, role, [runs, get](std::size_t row) -> Cell {
                               Part run =
                                   *std::ranges::upper_bound(*runs, row, {}, &PredictedRun::end);
                               return get(run, row + run.items->size() - run.end);
                             }});
  };
  using enum Column::Role;
  const std::vector<std::string>& ids = analysis.design.outline.ids;
  add("study", key, [](Part run, std::size_t) { return run.result->study.name; });
  add("level", key, [](Part run, std::size_t) { return run.of_level->level.name; });
  add("groups", key, [](Part run, std::size_t) { return run.task->task.group; });
  add("id", key, [&ids](Part run, std::size_t i) { return ids[(*run.items)[i]]; });
  add("class", text, [](Part run, std::size_t i) {
    return run.class_name(run.of_level->level.labels[(*run.items)[i]]);
  });
  add("predicted", text,
      [](Part run, std::size_t i) { return run.class_name(run.task->predictions[0].labels[i]); });
  add("fold", number, [](Part run, std::size_t) { return run.task->task.split; });
  add("repeat", number, [](Part run, std::size_t) { return run.task->task.repetition; });
  return table;
}

}  // namespace modalfront::report
