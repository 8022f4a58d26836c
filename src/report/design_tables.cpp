// The tables that describe the data and the experiment.
#include <fmt/format.h>

#include <set>

#include "report/tables.hpp"
#include "report/tabulate.hpp"

namespace modalfront::report {

Table groups_table(const Analysis& analysis) {
  using Row = const data::Group*;
  std::vector<Row> rows;
  rows.reserve(analysis.design.outline.groups.size());
  for (const data::Group& group : analysis.design.outline.groups) rows.push_back(&group);
  return Tabulate<Row>("groups", "The groups and sub-groups of columns.", std::move(rows))
      .key("group", [](Row group) { return group->name; })
      .number("columns", [](Row group) { return group->columns.size(); })
      .table();
}

Table folds_table(const Analysis& analysis) {
  using Row = const study::ClassSplit*;
  std::vector<Row> rows;
  rows.reserve(analysis.design.splits.size());
  for (const study::ClassSplit& split : analysis.design.splits) rows.push_back(&split);
  const auto count = [](data::Sample data::Split::*role, std::uint8_t side) {
    return [=](Row row) {
      return static_cast<std::uint64_t>(std::ranges::count((row->split.*role).positive, side));
    };
  };
  const auto test_blocks = [&](Row row) {
    std::set<std::uint32_t> blocks;
    const data::Sample& test = row->split.test;
    for (std::size_t i = 0; i < test.items.size(); ++i) {
      if (test.positive[i] != 0) blocks.insert(analysis.design.outline.blocks[test.items[i]]);
    }
    return blocks.size();
  };
  return Tabulate<Row>(
             "folds",
             "The items of the class (+) and of the rest (–) in each split, and the number of "
             "blocks that the class's test items come from.",
             std::move(rows))
      .key("class", [](Row row) { return row->class_name; })
      .key("split", [](Row row) { return row->number; })
      .number("train_positives|train +", count(&data::Split::train, 1))
      .number("train_negatives|train –", count(&data::Split::train, 0))
      .number("validation_positives|validation +", count(&data::Split::validation, 1))
      .number("validation_negatives|validation –", count(&data::Split::validation, 0))
      .number("test_positives|test +", count(&data::Split::test, 1))
      .number("test_negatives|test –", count(&data::Split::test, 0))
      .number("test_positive_blocks|test + blocks", test_blocks)
      .table();
}

Table settings_table(const Analysis& analysis) {
  using Row = study::Setting;
  const study::SearchSettings& search = analysis.search;
  std::vector<Row> rows{
      {"seed", fmt::to_string(analysis.design.experiment.seed)},
      {"data.folds", fmt::to_string(analysis.design.outline.fold_count)},
      {"search.population", fmt::to_string(search.population)},
      {"search.generations", fmt::to_string(search.generations)},
      {"search.repetitions", fmt::to_string(search.repetitions)},
      {"search.strength",
       search.strength ? fmt::to_string(*search.strength) : "max(1, 0.023 × columns)"},
      {"search.null_runs", fmt::to_string(search.null_runs)},
      {"search.permutations", fmt::to_string(search.permutations)},
      {"forest.trees", fmt::to_string(analysis.design.experiment.forest.trees)},
  };
  if (analysis.studies.empty() && analysis.selections.empty()) {
    std::erase_if(rows, [](const Row& row) { return row.key.starts_with("search."); });
  }
  return Tabulate<Row>("settings", "The experiment's settings.", std::move(rows))
      .key("setting", [](const Row& row) { return row.key; })
      .text("value", [](const Row& row) { return row.value; })
      .table();
}

}  // namespace modalfront::report
