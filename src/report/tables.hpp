// The tables of searches and of the design. Each points into its arguments, which must outlive it.
#pragma once

#include <optional>
#include <span>

#include "modalfront/report/table.hpp"
#include "report/analysis.hpp"

namespace modalfront::report {

// One row for each item, run or point.
Table splits_table(const Analysis& analysis);
Table runs_table(const Analysis& analysis);
Table nulls_table(const Analysis& analysis);
Table fronts_table(const Analysis& analysis);

// Figures.
Table summary_table(const Analysis& analysis);
Table split_summary_table(const Analysis& analysis);
Table permutations_table(const Analysis& analysis);
Table wilcoxon_table(const Analysis& analysis);
Table class_wilcoxon_table(const Analysis& analysis);
Table shares_table(const Analysis& analysis);
Table features_table(const Analysis& analysis);
Table stability_table(const Analysis& analysis);

// The design.
Table groups_table(const Analysis& analysis);
Table folds_table(const Analysis& analysis);
Table settings_table(const Analysis& analysis);

/// Each score beside its floor, q-value and errors, with short headings. Columns that are unknown
/// throughout are left out.
Table overview_table(const StudyResult& study, const std::vector<const GroupResult*>& cells);

/// A study in the layout of the 2022 paper's Tables 4 to 6: over all splits, or for one, from 0.
Table paper_table(const Analysis& analysis, const StudyResult& study,
                  std::optional<std::size_t> split);

}  // namespace modalfront::report
