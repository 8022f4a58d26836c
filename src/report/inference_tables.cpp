// The tables of statistical tests.
#include "report/tables.hpp"
#include "report/tabulate.hpp"

namespace modalfront::report {
namespace {

struct ComparisonRow : Comparison {
  const StudyResult* study;
  const ClassResult* of_class;
  std::string_view measure;
};

Table comparisons_table(std::string name, std::string caption, const std::vector<Family>& families,
                        bool by_class) {
  using Row = ComparisonRow;
  std::vector<Row> rows;
  for (const Family& family : families) {
    if ((family.of_class != nullptr) != by_class) continue;
    for (const Comparison& comparison : family.comparisons) {
      if (comparison.pairs > 0)
        rows.push_back({comparison, family.study, family.of_class, family.measure});
    }
  }
  Tabulate<Row> table(std::move(name), std::move(caption), std::move(rows));
  table.key("study", [](const Row& row) { return row.study->name; });
  if (by_class) table.key("class", [](const Row& row) { return row.of_class->name; });
  return table.key("measure", [](const Row& row) { return std::string(row.measure); })
      .key("group", [](const Row& row) { return std::string(row.group); })
      .key("other", [](const Row& row) { return std::string(row.other); })
      .number("n", [](const Row& row) { return row.pairs; })
      .number("p", [](const Row& row) { return probability(row.p); })
      .number("p_holm|Holm", [](const Row& row) { return probability(row.p_holm); })
      .number("p_rank_sum|rank-sum", [](const Row& row) { return probability(row.p_rank_sum); })
      .table();
}

}  // namespace

Table permutations_table(const Analysis& analysis) {
  using Row = InformationTest;
  return Tabulate<Row>(
             "permutations",
             "Does the group carry information on the class? The test error of one forest on all "
             "of its columns, against the same with the group shuffled by blocks. q is p after "
             "the Benjamini-Hochberg adjustment over this table.",
             analysis.tests)
      .key("class", [](const Row& row) { return row.class_name; })
      .key("group", [](const Row& row) { return row.group; })
      .number("error", [](const Row& row) { return Number{row.error}; })
      .number("shuffled_error", [](const Row& row) { return Number{row.shuffled_error}; })
      .number("permutations", [&](const Row&) { return analysis.search.permutations; })
      .number("p_value|p", [](const Row& row) { return probability(row.p); })
      .number("q_value|q", [](const Row& row) { return probability(row.q); })
      .table();
}

Table wilcoxon_table(const Analysis& analysis) {
  return comparisons_table(
      "wilcoxon",
      "One-sided signed-rank tests that the group's value is less than the other's, paired by "
      "split and repetition. Repetitions share their items, so these p-values speak of search "
      "noise only, and not of other data.",
      analysis.comparisons(), true);
}

Table class_wilcoxon_table(const Analysis& analysis) {
  return comparisons_table(
      "wilcoxon_across_classes",
      "One-sided signed-rank tests that the group's value is less than the other's, with one "
      "pair for each class. Classes share their items, so the pairs are not independent.",
      analysis.comparisons(), false);
}

}  // namespace modalfront::report
