#include "modalfront/table/reshape.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "table/builder.hpp"

namespace modalfront::table {
namespace {

/// Puts a table's columns in the order of the first table's.
void match_columns(const Table& first, Table& table, std::size_t keys) {
  const std::vector<std::string> wanted = first.names(), names = table.names();
  if (names == wanted) return;
  std::map<std::string, SharedColumn> unplaced;
  for (const SharedColumn& column : std::span(table.columns).subspan(keys))
    unplaced[column->name] = column;
  const auto refuse = [](const std::string& name, const Table& with, const Table& without) {
    return InputError(
        "{} has a column {} and {} has not. Stacked files need the same columns: leave it out "
        "with `except`, or put files with different columns side by side under `parts`",
        with.file(), quote(name), without.file());
  };
  table.columns.resize(keys);
  for (const std::string& name : std::span(wanted).subspan(keys)) {
    auto node = unplaced.extract(name);
    if (!node) throw refuse(name, first, table);
    table.columns.push_back(std::move(node.mapped()));
  }
  if (!unplaced.empty()) throw refuse(unplaced.begin()->first, table, first);
}

/// `values` are sorted, so that the result does not depend on the order of the rows. They are
/// scaled by a power of two, which is exact, so that no sum overflows.
double summarise(std::span<const double> values, Statistic statistic) {
  if (values.empty() || (statistic == Statistic::sd && values.size() < 2)) return no_number;
  if (statistic == Statistic::min) return values.front();
  if (statistic == Statistic::max) return values.back();
  if (statistic == Statistic::median) {
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
  }
  const double largest = std::max(std::abs(values.front()), std::abs(values.back()));
  if (std::isinf(largest)) {
    return statistic == Statistic::mean ? values.front() + values.back() : no_number;
  }
  // Rounding must not make a constant column look varied.
  if (values.front() == values.back()) return statistic == Statistic::mean ? values.front() : 0;
  const double scale = largest > 0x1p500 ? 0x1p-600 : largest < 0x1p-500 ? 0x1p600 : 1;
  const auto count = static_cast<double>(values.size());
  double sum = 0, squares = 0;
  for (const double x : values) sum += x * scale;
  const double mean = sum / count;
  if (statistic == Statistic::mean) return mean / scale;
  for (const double x : values) squares += (x * scale - mean) * (x * scale - mean);
  return std::sqrt(squares / (count - 1)) / scale;
}

SharedColumn commonest(const Column& column, std::span<const std::vector<std::uint32_t>> lists) {
  ColumnBuilder builder;
  builder.column.name = column.name;
  builder.column.declared = column.declared;
  for (const std::vector<std::uint32_t>& rows : lists) {
    std::map<std::string, std::vector<std::uint32_t>> by_text;
    for (const std::uint32_t row : rows) {
      if (!column.is_missing(row)) by_text[column.text(row)].push_back(row);
    }
    const auto most = std::ranges::max_element(
        by_text, {}, [](const auto& entry) { return entry.second.size(); });
    builder.add_cell(column, most == by_text.end() ? rows.front() : most->second.front());
  }
  return builder.finish();
}

}  // namespace

SharedColumn word_column(std::string name, std::span<const std::string> cells) {
  ColumnBuilder builder;
  builder.column.name = std::move(name);
  builder.column.declared = Type::nominal;
  for (const std::string& cell : cells) {
    if (cell.empty()) {
      builder.add_missing();
    } else {
      builder.add_word(cell);
    }
  }
  return builder.finish();
}

Table stack(std::vector<Table> tables, std::size_t keys) {
  if (tables.size() == 1) return std::move(tables.front());
  Table result;
  result.notes = tables.front().notes;
  for (Table& table : tables) {
    match_columns(tables.front(), table, keys);
    for (const Table::Origin& origin : table.origins) {
      result.origins.push_back({origin.file, result.rows() + origin.first_row});
    }
    result.lines.insert(result.lines.end(), table.lines.begin(), table.lines.end());
  }
  check_shape(result.file() + " with the files after it", result.rows(), tables[0].columns.size());
  for (std::size_t c = 0; c < tables.front().columns.size(); ++c) {
    ColumnBuilder builder;
    builder.column.name = tables.front().columns[c]->name;
    builder.column.numbers.reserve(result.rows());
    for (Table& table : tables) {
      const SharedColumn piece = std::move(table.columns[c]);
      if (!builder.column.declared) builder.column.declared = piece->declared;
      if (builder.column.flaw.empty()) builder.column.flaw = piece->flaw;
      for (std::size_t row = 0; row < table.rows(); ++row) builder.add_cell(*piece, row);
    }
    result.columns.push_back(builder.finish());
  }
  return result;
}

Table aggregate(const Table& table, std::span<const std::vector<std::uint32_t>> row_lists,
                std::span<const Statistic> statistics) {
  Table result;
  result.notes = table.notes;
  for (const std::vector<std::uint32_t>& rows : row_lists) {
    const auto after = std::ranges::upper_bound(table.origins, std::size_t{rows.front()}, {},
                                                &Table::Origin::first_row);
    const std::string& file = std::prev(after)->file;
    if (result.origins.empty() || result.origins.back().file != file) {
      result.origins.push_back({file, result.rows()});
    }
    result.lines.push_back(table.lines[rows.front()]);
  }
  if (result.origins.empty()) result.origins = {table.origins.front()};

  std::vector<double> values;
  for (const SharedColumn& column : table.columns) {
    if (!column->words.empty() || column->declared.value_or(Type::number) != Type::number) {
      result.columns.push_back(commonest(*column, row_lists));
      continue;
    }
    std::vector<ColumnBuilder> builders(statistics.size());
    for (const std::vector<std::uint32_t>& rows : row_lists) {
      values.clear();
      for (const std::uint32_t row : rows) {
        if (!column->is_missing(row)) values.push_back(column->numbers[row]);
      }
      std::ranges::sort(values);
      for (std::size_t s = 0; s < statistics.size(); ++s) {
        builders[s].add_number(summarise(values, statistics[s]));
      }
    }
    for (std::size_t s = 0; s < statistics.size(); ++s) {
      builders[s].column.name = fmt::format(
          "{}_{}", column->name, statistic_names[static_cast<std::size_t>(statistics[s])]);
      result.columns.push_back(builders[s].finish());
    }
  }
  return result;
}

}  // namespace modalfront::table
