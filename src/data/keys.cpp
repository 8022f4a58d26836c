#include "data/keys.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "modalfront/core/counts.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

[[noreturn]] void refuse_column(const table::Table& table, const table::ColumnRef& ref,
                                const std::string& where) {
  const std::vector<std::string> names = table.names();
  if (ref.position != 0) {
    throw InputError("{}: {} has {}, so there is no column {}{}", where, table.file(),
                     count_of(names.size(), "column"), ref.position,
                     std::ranges::count(names, std::to_string(ref.position)) > 0
                         ? "; put a name that is a number in quotes"
                         : "");
  }
  throw InputError("{}: {} has no column {}; the nearest is {}{}{}", where, table.file(),
                   table::quote(ref.name), table::quote(table::nearest(ref.name, names)),
                   table.notes.empty() ? "" : ". The file ", fmt::join(table.notes, " and "));
}

}  // namespace

std::size_t locate(const table::Table& table, const table::ColumnRef& ref,
                   const std::string& where) {
  const auto column = table::find_column(table.names(), ref);
  if (!column) refuse_column(table, ref, where);
  if (ref.position == 0 && table.columns[*column]->repeated) {
    throw InputError(
        "{}: {} has several columns named {}; give a position instead, such as {} for the first of "
        "them or -1 for the file's last",
        where, table.file(), table::quote(ref.name), *column + 1);
  }
  return *column;
}

std::vector<std::size_t> match(table::ColumnIndex& index, const Pick& pick) {
  const std::span<const std::string> names = index.names();
  std::vector<std::size_t> places;
  const std::string wildcards = table::composed(pick.from.name);
  if (!pick.to && wildcards.find_first_of("*?") != std::string::npos &&
      !index.has_exactly(wildcards)) {
    for (std::size_t c = 0; c < names.size(); ++c) {
      if (table::fits_wildcards(wildcards, names[c])) places.push_back(c);
    }
    return places;
  }
  const auto from = index.find(pick.from);
  const auto to = pick.to ? index.find(*pick.to) : from;
  if (from && to) {
    for (std::size_t c = *from; c <= *to; ++c) places.push_back(c);
  }
  return places;
}

std::vector<bool> select(const table::Table& table, std::span<const Pick> picks) {
  std::vector<bool> selected(table.columns.size());
  if (picks.empty()) return selected;
  const std::vector<std::string> names = table.names();
  table::ColumnIndex index(names);
  for (const Pick& pick : picks) {
    const std::vector<std::size_t> places = match(index, pick);
    if (places.empty() ||
        (table.columns[places.front()]->repeated && pick.from.name == names[places.front()])) {
      locate(table, pick.from, pick.where);
      if (pick.to) locate(table, *pick.to, pick.where);
      throw InputError("{}: in {}, `to` comes before `from`", pick.where, table.file());
    }
    for (const std::size_t place : places) selected[place] = true;
  }
  return selected;
}

table::SharedColumn no_key(std::size_t rows) {
  const auto column = std::make_shared<table::Column>();
  column->declared = table::Type::nominal;
  column->numbers.assign(rows, std::numeric_limits<double>::quiet_NaN());
  return column;
}

table::SharedColumn read_key(const table::Table& table, const std::string& file, const Key& key) {
  table::SharedColumn column =
      key.column ? table.columns[locate(table, *key.column, key.where)] : nullptr;
  if (column && key.pattern.empty() && column->declared == table::Type::nominal &&
      std::ranges::all_of(column->words,
                          [](const auto& word) { return table::composed(word) == word; })) {
    return column;
  }
  std::optional<table::Pattern> pattern;
  if (!key.pattern.empty()) pattern.emplace(key.pattern, key.where);
  std::vector<std::string> cells(table.rows());
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (column == nullptr && row > 0) {
      cells[row] = cells[0];
      continue;
    }
    cells[row] = table::composed(column != nullptr ? column->text(row) : file);
    if (!pattern || cells[row].empty()) continue;
    require_utf8(cells[row], table.where(row));
    const auto part = pattern->extract(cells[row]);
    if (!part) {
      throw InputError("{}: the pattern {} does not match {} ({})", key.where,
                       table::quote(key.pattern), table::quote(cells[row]), table.where(row));
    }
    cells[row] = table::trim(*part);
  }
  return table::word_column("", cells);
}

std::string canonical(std::string_view id) {
  const std::size_t digits = std::min(id.find_first_not_of("0123456789"), id.size());
  const std::string_view rest = id.substr(digits);
  const bool whole = rest.empty() || (rest.size() > 1 && (rest[0] == '.' || rest[0] == ',') &&
                                      rest.size() != 4 &&  // 1.000 may be a thousand.
                                      rest.find_first_not_of('0', 1) == std::string_view::npos);
  if (digits == 0 || !whole) return table::composed(id);
  const std::size_t zeros = std::min(id.find_first_not_of('0'), digits - 1);
  return std::string(id.substr(zeros, digits - zeros));
}

void require_utf8(std::string_view text, const std::string& where) {
  if (table::is_utf8(text)) return;
  throw InputError(
      "{}: {} is not UTF-8. Save the file as UTF-8, or name its encoding beside `file`, as in "
      "`encoding: windows-1252`",
      where, table::quote(text));
}

}  // namespace modalfront::data
