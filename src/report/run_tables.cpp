// The tables with a row for each item, run or point.
#include <ranges>

#include "report/tables.hpp"
#include "report/tabulate.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

/// In the order of the tasks: by study, class, split, group and repetition.
std::vector<Run> list_runs(const Analysis& analysis, std::vector<Run> SplitResult::*which) {
  std::vector<Run> runs;
  for (const GroupResult* cell : analysis.cells()) {
    for (const SplitResult& split : cell->splits)
      std::ranges::copy(split.*which, std::back_inserter(runs));
  }
  for (const SelectionResult& study : analysis.selections) {
    for (const ClassSelection& of_class : study.classes) {
      if (which == &SplitResult::runs)
        std::ranges::copy(of_class.splits | std::views::join, std::back_inserter(runs));
    }
  }
  std::ranges::sort(runs, {}, &Run::result);
  return runs;
}

template <class Row>
Tabulate<Row> by_task(std::string name, std::string caption, std::vector<Row> rows) {
  return Tabulate<Row>(std::move(name), std::move(caption), std::move(rows))
      .key("study", [](const Row& row) { return row.result->task.study; })
      .key("class", [](const Row& row) { return row.result->task.class_name; })
      .key("split", [](const Row& row) { return row.result->task.split; })
      .key("group", [](const Row& row) { return row.result->task.group; })
      .key("repetition", [](const Row& row) { return row.result->task.repetition; });
}

Table searches_table(std::string name, std::string caption, std::vector<Run> runs) {
  return by_task(std::move(name), std::move(caption), std::move(runs))
      .number("evaluations", [](const Run& run) { return run.result->evaluations; })
      .number("seconds",
              [](const Run& run) {
                return Number{run.result->seconds, 2};
              })
      .number("h",
              [](const Run& run) {
                return Number{run.h, 4};
              })
      .number("score", [](const Run& run) { return Number{run.score()}; })
      .number("pure_error", [](const Run& run) { return Number{run.pure_error()}; })
      .number("chosen_error", [](const Run& run) { return Number{run.chosen_error()}; })
      .table();
}

}  // namespace

Table splits_table(const Analysis& analysis) {
  struct Row {
    const study::ClassSplit* split;
    const char* role;
    std::uint32_t item;
    std::uint32_t positive;
  };
  std::vector<Row> rows;
  for (const study::ClassSplit& split : analysis.design.splits) {
    const auto add = [&](const char* role, const data::Sample& sample) {
      for (std::size_t i = 0; i < sample.items.size(); ++i) {
        rows.push_back({&split, role, sample.items[i], sample.positive[i]});
      }
    };
    add("train", split.split.train);
    add("validation", split.split.validation);
    add("test", split.split.test);
  }
  return Tabulate<Row>("splits", "The items that each class and split uses.", std::move(rows))
      .key("class", [](const Row& row) { return row.split->class_name; })
      .key("split", [](const Row& row) { return row.split->number; })
      .key("id", [&](const Row& row) { return analysis.design.outline.ids[row.item]; })
      .text("role", [](const Row& row) { return row.role; })
      .number("positive", [](const Row& row) { return row.positive; })
      .table();
}

Table runs_table(const Analysis& analysis) {
  return searches_table("runs", "Each search, scored on the test fold.",
                        list_runs(analysis, &SplitResult::runs));
}

Table nulls_table(const Analysis& analysis) {
  return searches_table("nulls", "Each search with its group shuffled, scored on the test fold.",
                        list_runs(analysis, &SplitResult::nulls));
}

Table fronts_table(const Analysis& analysis) {
  struct Row {
    const study::Result* result;
    const study::Point* point;
    Measure measure;
  };
  std::vector<Row> rows;
  for (const Run& run : list_runs(analysis, &SplitResult::runs)) {
    for (const study::Point& point : run.result->front)
      rows.push_back({run.result, &point, run.measure});
  }
  std::vector<std::string> names(analysis.design.outline.columns.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = json_string(analysis.column_name(i));
  const auto features = [names = std::move(names)](const Row& row) {
    std::string list = "[";
    row.point->subset.for_each([&](std::uint32_t column) {
      if (list.size() > 1) list += ',';
      list += names.at(column);
    });
    list += ']';
    return list;
  };
  return by_task("fronts", "The subsets on each search's final validation front.", std::move(rows))
      .number("share",
              [](const Row& row) {
                return Number{row.result->task.group.empty() ? unknown : row.point->share()};
              })
      .number("size", [](const Row& row) { return row.point->size; })
      .number("validation_error|validation",
              [](const Row& row) { return Number{row.point->validation.error(row.measure)}; })
      .number("test_error|test",
              [](const Row& row) { return Number{row.point->test.error(row.measure)}; })
      .text("features", features)
      .table();
}

}  // namespace modalfront::report
