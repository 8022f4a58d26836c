// The tables of what the selected subsets are made of.
#include "report/subsets.hpp"
#include "report/tables.hpp"
#include "report/tabulate.hpp"

namespace modalfront::report {
namespace {

template <class Row>
Tabulate<Row> by_cell(std::string name, std::string caption, std::vector<Row> rows) {
  return Tabulate<Row>(std::move(name), std::move(caption), std::move(rows))
      .key("study", [](const Row& row) { return row.cell->study; })
      .key("class", [](const Row& row) { return row.cell->class_name; })
      .key("group", [](const Row& row) { return row.cell->group; });
}

struct CellPicks {
  const GroupResult* cell;
  Picks picks;
};

std::vector<CellPicks> all_picks(const Analysis& analysis) {
  std::vector<CellPicks> all;
  for (const StudyResult& study : analysis.studies) {
    for (const GroupResult* cell : study.cells()) {
      if (cell->whole()) all.push_back({cell, count_picks(analysis, study, *cell)});
    }
  }
  return all;
}

}  // namespace

Table shares_table(const Analysis& analysis) {
  struct Row {
    const StudyResult* study;
    const ClassResult* of_class;
    std::size_t split;
    const data::Group* group;
    const study::Point* best;
  };
  std::vector<Row> rows;
  for (const StudyResult& study : analysis.studies) {
    const auto groups = groups_in(analysis, study);
    for (const ClassResult& of_class : study.classes) {
      for (std::size_t split = 0; split < analysis.design.outline.fold_count; ++split) {
        const study::Point* best = best_point(of_class, split, study.method.measure);
        if (best == nullptr) continue;
        for (const data::Group* group : groups)
          rows.push_back({&study, &of_class, split, group, best});
      }
    }
  }
  return Tabulate<Row>(
             "shares",
             "Each group's share of the subset with the lowest test error of a class and split, "
             "beside its share of all the study's columns. That error is optimistic.",
             std::move(rows))
      .key("study", [](const Row& row) { return row.study->name; })
      .key("class", [](const Row& row) { return row.of_class->name; })
      .key("split", [](const Row& row) { return row.split + 1; })
      .key("group", [](const Row& row) { return row.group->name; })
      .number("share",
              [](const Row& row) { return Number{share_of(*row.group, row.best->subset)}; })
      .number("share_of_all",
              [](const Row& row) { return Number{share_of(*row.group, row.study->columns)}; })
      .number("size", [](const Row& row) { return row.best->size; })
      .number(
          "test_error",
          [](const Row& row) { return Number{row.best->test.error(row.study->method.measure)}; })
      .table();
}

Table features_table(const Analysis& analysis) {
  struct Row {
    const GroupResult* cell;
    std::uint32_t subsets;
    Pick pick;
  };
  std::vector<Row> rows;
  for (const auto& [cell, picks] : all_picks(analysis)) {
    for (const Pick& pick : picks.top) rows.push_back({cell, picks.subsets, pick});
  }
  return by_cell(
             "features",
             "The columns that the runs' chosen subsets hold most often. The last figure is the "
             "number of columns that random subsets of the same sizes would hold as often.",
             std::move(rows))
      .key("feature", [&](const Row& row) { return analysis.column_name(row.pick.column); })
      .number("picked", [](const Row& row) { return row.pick.count; })
      .number("subsets|of", [](const Row& row) { return row.subsets; })
      .number("by_chance",
              [](const Row& row) {
                return Number{row.pick.by_chance, 2};
              })
      .table();
}

Table stability_table(const Analysis& analysis) {
  return by_cell(
             "stability",
             "How alike the chosen subsets of a split's repetitions are: 1 if they are equal, and "
             "about 0 if they are as different as random ones.",
             all_picks(analysis))
      .number("size",
              [](const CellPicks& row) {
                return Number{row.picks.size, 1};
              })
      .number("stability", [](const CellPicks& row) { return Number{row.picks.stability}; })
      .table();
}

}  // namespace modalfront::report
