// How a draft names columns, and divides a lone table into groups.
#pragma once

#include <string>
#include <vector>

#include "modalfront/table/table.hpp"

namespace modalfront::study {

struct DraftGroup {
  std::string name;
  std::size_t table = 0;
  std::vector<std::size_t> columns;
};

/// As YAML. A name that is repeated or made up is given by position.
std::string column_text(const table::Table& table, std::size_t c);

/// Rising columns as names, and ranges for runs of them, without the list's brackets.
std::string list_places(const table::Table& table, const std::vector<std::size_t>& columns);

bool any_varies(const table::Table& table, const DraftGroup& group, bool numbers_only);

/// By the fewest first words that tell some names apart; if none do, the whole.
std::vector<DraftGroup> divide_by_names(const table::Table& table, const DraftGroup& whole);

}  // namespace modalfront::study
