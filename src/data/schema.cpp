#include "modalfront/data/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace modalfront::data {

std::string input_name(const Schema& schema, std::size_t input) {
  const Input& own = schema.inputs[input];
  return std::ranges::count(schema.inputs, own.group, &Input::group) == 1
             ? own.group
             : fmt::format("{}:{}", own.group, own.part);
}

std::vector<std::vector<std::uint32_t>> needed_headings(const Schema& schema) {
  std::vector<std::vector<std::uint32_t>> needed(schema.inputs.size());
  for (const Derivation& column : schema.columns) needed[column.input].push_back(column.heading);
  for (std::vector<std::uint32_t>& headings : needed) {
    std::ranges::sort(headings);
    headings.erase(std::unique(headings.begin(), headings.end()), headings.end());
  }
  return needed;
}

void validate(const Schema& schema) {
  const auto require = [](bool holds, const char* fault) {
    if (!holds) throw std::invalid_argument(fault);
  };
  require(!schema.columns.empty(), "it has no column");
  for (const TableSchema& table : schema.tables) {
    require(!table.files.empty() && !table.header.empty(), "a table has no file or no header");
    require(!table.id || table.id->heading.value_or(0) < table.header.size(), "an id is no column");
    require(table.id || !table.aggregated, "a table is aggregated without an id");
  }
  for (const Input& input : schema.inputs) {
    require(input.table < schema.tables.size(), "a group has no table");
  }
  for (const Derivation& column : schema.columns) {
    require(column.input < schema.inputs.size(), "a column has no group");
    const TableSchema& table = schema.tables[schema.inputs[column.input].table];
    require(
        column.heading < table.header.size() && table.header[column.heading].use == Use::feature,
        "a column is not a feature of its table");
    require(!column.category || *column.category < table.header[column.heading].categories.size(),
            "an indicator has no category");
    require(column.statistic.has_value() == (table.aggregated && !column.category),
            "a statistic does not fit its table");
  }
}

}  // namespace modalfront::data
