#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "modalfront/data/spec.hpp"

namespace modalfront::data {

struct Rows {
  table::Table table;       ///< The id, then the features.
  std::vector<bool> empty;  ///< By row: nothing but keys in all of the file's columns.
  std::size_t windows = 0;  ///< The rows that were aggregated.
};

/// What `cut` makes of each file, stacked; with statistics, summed up to a row for each id.
Rows stack_files(std::span<const std::string> files, const std::optional<Key>& id,
                 std::span<const table::Statistic> statistics,
                 const std::function<Rows(const std::string& file)>& cut);

/// Throws InputError if the column is meant as numbers but cannot be read so.
table::Type classify_or_refuse(const table::Table& table, const table::Column& column);

}  // namespace modalfront::data
