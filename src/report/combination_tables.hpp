// The tables of combinations studies. Each points into its argument, which must outlive it.
#pragma once

#include "modalfront/report/table.hpp"
#include "report/analysis.hpp"

namespace modalfront::report {

// One class against the rest.
Table verdicts_table(const Analysis& analysis);
Table pairs_table(const Analysis& analysis);
Table smallest_sets_table(const Analysis& analysis);
Table set_losses_table(const Analysis& analysis);

// Among all the classes of a level.
Table combinations_table(const Analysis& analysis);
Table combination_sizes_table(const Analysis& analysis);
Table weighting_table(const Analysis& analysis);
Table classifiers_table(const Analysis& analysis);
Table confusions_table(const Analysis& analysis);
Table predictions_table(const Analysis& analysis);

/// A table as it is shown under one study: that study's rows, without the study's column or any
/// that is unknown throughout.
Table part_of(const Table& whole, const CombinationsResult& result);

/// Each group's verdict, loss and Shapley value in one judgement.
Table judgement_table(const CombinationsResult& result, const Judgement& judgement);
/// Each class's groups, sorted by verdict.
Table class_verdicts_table(const CombinationsResult& result);

}  // namespace modalfront::report
