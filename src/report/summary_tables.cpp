// The tables with a row for each class and group.
#include <fmt/format.h>

#include "report/tables.hpp"
#include "report/tabulate.hpp"

namespace modalfront::report {
namespace {

/// A cell's figures over all splits, or for one.
struct SummaryRow {
  const GroupResult* cell;
  const SplitResult* split = nullptr;

  const Figures& figures() const { return split != nullptr ? split->figures : cell->mean; }
};

Tabulate<SummaryRow>::Get figure(double Figures::*which) {
  return [=](const SummaryRow& row) { return Number{row.figures().*which}; };
}

Tabulate<SummaryRow>::Get with_sd(double Figures::*which) {
  return
      [=](const SummaryRow& row) { return estimate(row.cell->mean.*which, row.cell->sd.*which); };
}

Cell study_of(const SummaryRow& row) { return row.cell->study; }
Cell class_of(const SummaryRow& row) { return row.cell->class_name; }
Cell group_of(const SummaryRow& row) { return row.cell->group; }
Cell q_of(const SummaryRow& row) { return probability(row.cell->test.q); }

std::vector<SummaryRow> summary_rows(const std::vector<const GroupResult*>& cells) {
  std::vector<SummaryRow> rows;
  rows.reserve(cells.size());
  for (const GroupResult* cell : cells) rows.push_back({cell});
  return rows;
}

constexpr const char* optimism =
    "The combined error picks its winner on the test fold, and is optimistic.";

}  // namespace

Table summary_table(const Analysis& analysis) {
  const std::size_t planned =
      std::size_t{analysis.search.repetitions} * analysis.design.outline.fold_count;
  return Tabulate<SummaryRow>("summary",
                              fmt::format("Means over the splits, on the test fold. {}", optimism),
                              summary_rows(analysis.cells()))
      .key("study", study_of)
      .key("class", class_of)
      .key("group", group_of)
      .estimate("score", with_sd(&Figures::score))
      .estimate("pure_error", with_sd(&Figures::pure_error))
      .number("chosen_error", figure(&Figures::chosen_error))
      .number("combined_error", figure(&Figures::combined_error))
      .number("run_score", figure(&Figures::run_score))
      .number("null_score", figure(&Figures::null_score))
      .number("p_value|p", [](const SummaryRow& row) { return probability(row.cell->test.p); })
      .number("q_value|q", q_of)
      .number("alone_error|alone", figure(&Figures::alone_error))
      .number("without_error|without", figure(&Figures::without_error))
      .number("missing_runs",
              [=](const SummaryRow& row) { return planned - row.cell->finished_runs(); })
      .table();
}

Table split_summary_table(const Analysis& analysis) {
  std::vector<SummaryRow> rows;
  for (const GroupResult* cell : analysis.cells()) {
    for (const SplitResult& split : cell->splits) rows.push_back({cell, &split});
  }
  return Tabulate<SummaryRow>("summary_by_split",
                              fmt::format("Each split, on its test fold. {}", optimism),
                              std::move(rows))
      .key("study", study_of)
      .key("class", class_of)
      .key("group", group_of)
      .key("split", [](const SummaryRow& row) { return row.split->number; })
      .number("score", figure(&Figures::score))
      .number("pure_error", figure(&Figures::pure_error))
      .number("chosen_error", figure(&Figures::chosen_error))
      .number("combined_error", figure(&Figures::combined_error))
      .number("run_score", figure(&Figures::run_score))
      .number("null_score", figure(&Figures::null_score))
      .number("pure_validation_error|pure, validation", figure(&Figures::pure_validation))
      .number("chosen_validation_error|chosen, validation", figure(&Figures::chosen_validation))
      .table();
}

Table overview_table(const StudyResult& study, const std::vector<const GroupResult*>& cells) {
  const char* name = study.score_name();
  Table table = Tabulate<SummaryRow>("overview", "", summary_rows(cells))
                    .key("class", class_of)
                    .key("group", group_of)
                    .column("score", name, Column::Role::estimate, with_sd(&Figures::score))
                    .number("run_score|per run", figure(&Figures::run_score))
                    .number("null_score|floor", figure(&Figures::null_score))
                    .number("q_value|q", q_of)
                    .number("alone_error|alone", figure(&Figures::alone_error))
                    .number("without_error|without", figure(&Figures::without_error))
                    .number("chosen_error|best mix", figure(&Figures::chosen_error))
                    .table();
  std::erase_if(table.columns, [&](const Column& column) {
    for (std::size_t row = 0; row < table.rows; ++row) {
      if (!is_blank(column.cell(row))) return false;
    }
    return true;
  });
  return table;
}

}  // namespace modalfront::report
