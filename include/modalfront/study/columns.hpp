// The columns that a study's names stand for.
#pragma once

#include <string>

#include "modalfront/core/bitset.hpp"
#include "modalfront/data/dataset.hpp"
#include "modalfront/study/experiment.hpp"

namespace modalfront::study {

/// "group/column".
std::string full_name(const data::Column& column);

/// The columns of these groups and sub-groups.
Bitset columns_of(const data::Dataset& outline, const std::vector<std::string>& groups);

/// Those that the study may use: all, where it scores groups, and otherwise its targets' and its
/// `always`; but none of `without`.
Bitset usable_columns(const data::Dataset& outline, const Study& study);

Bitset always_columns(const data::Dataset& outline, const Study& study);

}  // namespace modalfront::study
