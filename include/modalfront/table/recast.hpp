// Reading a column as the kind that it was in another file. A few rows do not show that themselves.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "modalfront/table/table.hpp"

namespace modalfront::table {

/// The column with numbers and missing cells only. Throws InputError, naming the cell, for a word
/// that is neither.
SharedColumn as_numbers(const Table& table, const SharedColumn& column);

/// Whether each word is a number as `Column::text` spells it.
bool spell_numbers(std::span<const std::string> words);

/// For each word: itself if it is known; else the one known word that is the same number or truth
/// value, or differs only in case, spaces or a full stop; else "" if it stands for a missing
/// number; else nothing.
std::vector<std::optional<std::string>> respell(std::span<const std::string> words,
                                                std::span<const std::string> known);

}  // namespace modalfront::table
