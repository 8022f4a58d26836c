// The tables that say what can be dropped.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "report/combination_tables.hpp"
#include "report/tabulate.hpp"

namespace modalfront::report {
namespace {

/// One entry in a list of a judgement's.
struct JudgedRow {
  const CombinationsResult* result;
  const Judgement* judgement;
  std::size_t index;

  const std::string& target(std::size_t group) const { return result->study.targets[group]; }
  const study::GroupSet& set(std::size_t set) const { return result->combinations.sets()[set]; }
};

/// With `count(judgement)` rows for each judgement, and its keys.
template <class Count>
Tabulate<JudgedRow> by_judgement(const Analysis& analysis, std::string name, std::string caption,
                                 Count count) {
  std::vector<JudgedRow> rows;
  for (const CombinationsResult& result : analysis.combinations) {
    for (const Judgement& judgement : result.judgements) {
      for (std::size_t i = 0; i < count(judgement); ++i) rows.push_back({&result, &judgement, i});
    }
  }
  Tabulate<JudgedRow> table(std::move(name), std::move(caption), std::move(rows));
  table.key("study", [](const JudgedRow& row) { return row.result->study.name; })
      .key("class", [](const JudgedRow& row) { return row.judgement->name; });
  return table;
}

template <class Row, class Get>
Tabulate<Row>& add_loss(Tabulate<Row>& table, Get loss) {
  return table.number("loss", [=](const Row& row) { return Number{loss(row).value}; })
      .number("low", [=](const Row& row) { return Number{loss(row).low}; })
      .number("high", [=](const Row& row) { return Number{loss(row).high}; });
}

template <class Row, class Get>
Tabulate<Row>& add_verdict(Tabulate<Row>& table, Get loss) {
  table.text("verdict", [=](const Row& row) { return std::string(name_of(loss(row).verdict)); });
  return add_loss(table, loss);
}

std::string remark_on(const Judgement& judgement, const Loss& loss) {
  if (!judgement.learned) return judgement.overall ? "classes not learned" : "class not learned";
  if (loss.verdict != Verdict::undecided) return "";
  return fmt::format("droppable at tolerance {:.3f}", least_tolerance(loss));
}

}  // namespace

Table verdicts_table(const Analysis& analysis) {
  auto table = by_judgement(
      analysis, "verdicts",
      "Can the group be dropped? The loss is the balanced error without it less that with all "
      "groups, with its 95% interval. It is droppable if the interval is below the tolerance, and "
      "else needed if the interval is above zero. The Shapley value is the group's part of the "
      "gain over guessing.",
      [](const Judgement& judgement) { return judgement.groups.size(); });
  using Row = const JudgedRow&;
  const auto loss = [](Row row) { return row.judgement->groups[row.index]; };
  table.key("group", [](Row row) { return row.target(row.index); });
  return add_verdict(table, loss)
      .number("shapley|Shapley", [](Row row) { return Number{row.judgement->shapley[row.index]}; })
      .number("full_error", [](Row row) { return Number{row.judgement->error.value}; })
      .text("remark", [=](Row row) { return remark_on(*row.judgement, loss(row)); })
      .table();
}

Table pairs_table(const Analysis& analysis) {
  auto table = by_judgement(
      analysis, "pairs",
      "Can two groups be dropped together? The interaction is the loss without both, less the two "
      "groups' own losses. Clearly above zero, each is a substitute for the other; clearly below, "
      "they complement each other.",
      [](const Judgement& judgement) { return judgement.pairs.size(); });
  using Row = const JudgedRow&;
  const auto pair = [](Row row) { return row.judgement->pairs[row.index]; };
  table.key("group", [=](Row row) { return row.target(pair(row).group); })
      .key("other", [=](Row row) { return row.target(pair(row).other); });
  return add_verdict(table, [=](Row row) { return pair(row).loss; })
      .text("relation", [=](Row row) { return std::string(name_of(pair(row).relation)); })
      .number("interaction", [=](Row row) { return Number{pair(row).interaction.value}; })
      .number("interaction_low|low", [=](Row row) { return Number{pair(row).interaction.low}; })
      .number("interaction_high|high", [=](Row row) { return Number{pair(row).interaction.high}; })
      .table();
}

Table smallest_sets_table(const Analysis& analysis) {
  auto table = by_judgement(
      analysis, "smallest_sets",
      "The smallest set of groups, or given costs the cheapest, whose loss is shown to be within "
      "the tolerance, as is that of every set that holds it. The unproven set is the least whose "
      "measured loss is within it; picked from many, it may have been lucky.",
      [](const Judgement& judgement) { return judgement.learned ? 1U : 0U; });
  using Row = const JudgedRow&;
  const auto cost = [](Row row, std::size_t set) {
    const study::Study& study = row.result->study;
    return Number{study.costs.empty() ? unknown : cost_of(study, row.set(set)), 2};
  };
  table.text("groups", [](Row row) { return row.result->set_name(row.judgement->smallest); })
      .number("cost", [=](Row row) { return cost(row, row.judgement->smallest); });
  return add_loss(table, [](Row row) { return row.judgement->sets[row.judgement->smallest]; })
      .text("unproven",
            [](Row row) { return row.result->set_name(row.judgement->smallest_unproven); })
      .number("unproven_cost|cost",
              [=](Row row) { return cost(row, row.judgement->smallest_unproven); })
      .number("unproven_high|high",
              [](Row row) {
                return Number{row.judgement->sets[row.judgement->smallest_unproven].high};
              })
      .table();
}

Table set_losses_table(const Analysis& analysis) {
  auto table = by_judgement(
      analysis, "set_losses",
      "The balanced error if only these groups are kept, its rise from that with all groups, and "
      "the share of folds in which a fusion of specialists was chosen over pooled columns.",
      [](const Judgement& judgement) { return judgement.sets.size(); });
  using Row = const JudgedRow&;
  const auto loss = [](Row row) { return row.judgement->sets[row.index]; };
  table.key("groups", [](Row row) { return row.result->set_name(row.index); })
      .number("error",
              [=](Row row) { return Number{row.judgement->error.value + loss(row).value}; });
  return add_loss(table, loss)
      .number("fusion_share",
              [](Row row) {
                return Number{row.judgement->fusion_shares[row.index], 2};
              })
      .table();
}

Table judgement_table(const CombinationsResult& result, const Judgement& judgement) {
  std::vector<std::size_t> groups(judgement.groups.size());
  std::iota(groups.begin(), groups.end(), 0);
  Tabulate<std::size_t> table("", "", groups);
  table.key("group", [&](std::size_t group) { return result.study.targets[group]; });
  return add_verdict(table, [&](std::size_t group) { return judgement.groups[group]; })
      .number("Shapley", [&](std::size_t group) { return Number{judgement.shapley[group]}; })
      .table();
}

Table class_verdicts_table(const CombinationsResult& result) {
  using Row = const Judgement*;
  std::vector<Row> rows;
  for (const Judgement& judgement : result.judgements) {
    if (!judgement.overall) rows.push_back(&judgement);
  }
  Tabulate<Row> table("", "", rows);
  table.key("class", [](Row row) { return row->name; }).number("error", [](Row row) {
    return Number{row->error.value};
  });
  for (const Verdict verdict : {Verdict::needed, Verdict::droppable}) {
    table.text(name_of(verdict), [&result, verdict](Row row) -> std::string {
      if (!row->learned) return verdict == Verdict::needed ? "(class not learned)" : "";
      std::vector<std::string_view> names;
      for (const std::uint32_t group : row->groups_that_are(verdict)) {
        names.emplace_back(result.study.targets[group]);
      }
      if (names.size() > 2 && names.size() == row->groups.size()) {
        return verdict == Verdict::needed ? "all" : "any one";
      }
      return names.empty() ? "–" : fmt::to_string(fmt::join(names, ", "));
    });
  }
  return table.table();
}

Table part_of(const Table& whole, const CombinationsResult& result) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < whole.rows; ++row) {
    if (std::get<std::string>(whole.columns[0].cell(row)) == result.study.name) rows.push_back(row);
  }
  Tabulate<std::size_t> part(whole.name, whole.caption, rows);
  for (const Column& column : std::span(whole.columns).subspan(1)) {
    const bool blank = std::ranges::all_of(rows, is_blank, column.cell);
    if (!blank) part.column(column.name, column.heading, column.role, column.cell);
  }
  return part.table();
}

}  // namespace modalfront::report
