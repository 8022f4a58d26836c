#pragma once

#include <map>
#include <string>
#include <vector>

#include "data/assign.hpp"
#include "data/sheet.hpp"
#include "data/stacking.hpp"

namespace modalfront::data {

/// New files that stand for one table of a schema.
struct NewSheet {
  /// A heading, and whether it is read as nominal.
  using Field = std::pair<std::uint32_t, bool>;

  const TableSchema* schema = nullptr;
  std::vector<NewFile> files;
  std::vector<Field> fields;                 ///< Rising.
  std::vector<table::Statistic> statistics;  ///< Of each field of numbers, if it is aggregated.

  // Set by `read_new_sheet`.
  Rows rows;  ///< After the id, a column for each field, or for each of its statistics.
  bool has_ids = false;
  bool has_chosen_id = false;  ///< The request's.
  std::vector<bool> blank;     ///< Unless it is aggregated, by row: without even a key.
  std::vector<std::uint32_t> row_of_item;
};

void read_new_sheet(NewSheet& sheet, const NewTables& request, std::vector<std::string>& notes);

/// Lists the items, and finds each one's row in each sheet. `listed` names them, if it is given.
std::vector<std::string> join_new_sheets(const Schema& schema, MissingItems missing_items,
                                         const NewSheet* listed, std::span<NewSheet> sheets,
                                         std::vector<std::string>& notes);

}  // namespace modalfront::data
