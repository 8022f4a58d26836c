#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "modalfront/table/table.hpp"

namespace modalfront::table {

/// A column of these words; an empty one is a missing cell.
SharedColumn word_column(std::string name, std::span<const std::string> cells);

/// The tables' rows, one table after another. The first `keys` columns are matched by position and
/// the others by name; every table must have the same ones. Throws InputError.
Table stack(std::vector<Table> tables, std::size_t keys = 0);

enum class Statistic : std::uint8_t { mean, sd, min, max, median };
inline constexpr std::array<std::string_view, 5> statistic_names{"mean", "sd", "min", "max",
                                                                 "median"};

/// One row for each list of rows. A column of numbers becomes one column for each statistic, named
/// as in "tempo_mean", over the cells that are not missing; a column with words keeps its commonest
/// cell. `sd` is the sample standard deviation, and so missing for a single cell.
Table aggregate(const Table& table, std::span<const std::vector<std::uint32_t>> row_lists,
                std::span<const Statistic> statistics);

}  // namespace modalfront::table
