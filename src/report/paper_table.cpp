#include <fmt/format.h>

#include "report/tables.hpp"
#include "report/tabulate.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

enum class Best : std::uint8_t { none, lowest, highest };

struct PaperRow {
  std::string label;
  std::size_t group;  ///< Its position among the study's targets.
  std::string measure;
  double Figures::*figure;  ///< Null for the q-value.
  Best best = Best::none;
  int decimals = 3;
};

std::vector<PaperRow> paper_rows(const Analysis& analysis, const StudyResult& study, bool with_q) {
  const bool importance = study.is_importance();
  const int decimals = importance ? 3 : 4;  // Redundancy crowds just below 1.
  std::vector<PaperRow> rows;
  for (std::size_t g = 0; g < study.targets.size(); ++g) {
    const std::string& name = study.targets[g];
    rows.push_back({name, g, fmt::format("error {}", study.pure_name()), &Figures::pure_error,
                    importance ? Best::lowest : Best::highest});
    rows.push_back({name, g, study.score_name(), &Figures::score,
                    importance ? Best::highest : Best::lowest, decimals});
    if (analysis.search.null_runs > 0) {
      rows.push_back({name, g, "per run", &Figures::run_score, Best::none, decimals});
      rows.push_back({name, g, "noise floor", &Figures::null_score, Best::none, decimals});
    }
    if (with_q) rows.push_back({name, g, "q", nullptr});
  }
  rows.push_back({"best mix", 0, "by validation", &Figures::class_error});
  rows.push_back({"best mix", 0, "by test (optimistic)", &Figures::combined_error});
  return rows;
}

Number paper_cell(const PaperRow& row, const ClassResult& of_class,
                  std::optional<std::size_t> split) {
  const GroupResult& own = of_class.groups[row.group];
  if (row.figure == nullptr) return probability(own.test.q);
  const auto value = [&](const GroupResult& cell) {
    return (split ? cell.splits[*split].figures : cell.mean).*row.figure;
  };
  Number number = estimate(value(own), split ? unknown : own.sd.*row.figure, row.decimals);
  // Comparisons with an unknown figure are false, so nothing is best until all are known.
  number.best = row.best != Best::none && of_class.groups.size() > 1 &&
                std::ranges::all_of(of_class.groups, [&](const GroupResult& other) {
                  return row.best == Best::lowest ? number.value <= value(other)
                                                  : number.value >= value(other);
                });
  return number;
}

std::string paper_caption(const Analysis& analysis, const StudyResult& study,
                          std::optional<std::size_t> split) {
  std::string caption = fmt::format(
      "{}: {}, with {} a split. Each error is the test fold's {}. Bold marks the "
      "{}. "
      "The {} pools all repetitions' fronts",
      study.title(),
      split ? fmt::format("split {}", *split + 1)
            : fmt::format("mean ± standard deviation over {}",
                          count_of(analysis.design.outline.fold_count, "split")),
      count_of(analysis.search.repetitions, "repetition"), study.error_name(),
      study.is_importance() ? "strongest group of a class" : "least dispensable group of a class",
      study.score_name());
  caption += analysis.search.null_runs > 0
                 ? "; compare its mean per run with the noise floor, which is what the group "
                   "scores when shuffled."
                 : "; noise floors were turned off, and noise can score well.";
  if (analysis.search.permutations == 0) {
    caption += " The permutation test was turned off.";
  } else if (!split) {
    caption += " A small q is evidence that the group carries information on the class.";
  }
  return caption;
}

}  // namespace

Table paper_table(const Analysis& analysis, const StudyResult& study,
                  std::optional<std::size_t> split) {
  Tabulate<PaperRow> table("paper", paper_caption(analysis, study, split),
                           paper_rows(analysis, study, !split && analysis.search.permutations > 0));
  table.key("group", [](const PaperRow& row) { return row.label; });
  table.key("measure", [](const PaperRow& row) { return row.measure; });
  for (const ClassResult& of_class : study.classes) {
    table.column(
        of_class.name, of_class.name, split ? Column::Role::number : Column::Role::estimate,
        [&of_class, split](const PaperRow& row) { return paper_cell(row, of_class, split); });
  }
  return table.table();
}

}  // namespace modalfront::report
