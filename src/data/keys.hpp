// Finding the columns that an experiment names, and reading ids and labels from them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "modalfront/data/spec.hpp"

namespace modalfront::data {

/// Throws InputError, which starts with `where`, if there is no such column or its name is
/// repeated.
std::size_t locate(const table::Table& table, const table::ColumnRef& ref,
                   const std::string& where);

/// The places of the names that a pick means; perhaps none.
std::vector<std::size_t> match(table::ColumnIndex& index, const Pick& pick);

/// Which columns the picks mean. Throws InputError if one means none.
std::vector<bool> select(const table::Table& table, std::span<const Pick> picks);

/// Each row's text for a key; empty where its cell is missing.
table::SharedColumn read_key(const table::Table& table, const std::string& file, const Key& key);

/// A column for a key that is not given.
table::SharedColumn no_key(std::size_t rows);

/// The spelling by which ids are matched: accents composed, and 1, 1.0 and 001 all as 1.
std::string canonical(std::string_view id);

/// Throws InputError if text that results will show is not UTF-8.
void require_utf8(std::string_view text, const std::string& where);

}  // namespace modalfront::data
