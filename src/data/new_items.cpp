#include "modalfront/data/new_items.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "data/keys.hpp"
#include "data/new_sheet.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

template <class T>
void make_set(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Inputs that share a table and its new files are read together. Returns each column's sheet.
std::vector<std::size_t> plan_sheets(const Schema& schema,
                                     const std::vector<std::vector<NewFile>>& files,
                                     std::vector<NewSheet>& sheets) {
  std::vector<std::size_t> of_input, of_column;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const TableSchema* table = &schema.tables[schema.inputs[i].table];
    const auto same = std::ranges::find_if(sheets, [&](const NewSheet& sheet) {
      return sheet.schema == table && sheet.files == files[i];
    });
    of_input.push_back(same - sheets.begin());
    if (same != sheets.end() || files[i].empty()) continue;
    sheets.emplace_back().schema = table;
    sheets.back().files = files[i];
  }
  for (const Derivation& column : schema.columns) {
    NewSheet& sheet = sheets[of_column.emplace_back(of_input[column.input])];
    sheet.fields.emplace_back(column.heading, column.category.has_value());
    // Categories alone are summed up too, whatever the statistic.
    if (sheet.schema->aggregated)
      sheet.statistics.push_back(column.statistic.value_or(table::Statistic::mean));
  }
  for (NewSheet& sheet : sheets) {
    make_set(sheet.fields);
    make_set(sheet.statistics);
  }
  return of_column;
}

NewSheet read_list(const TableSchema& labels, const NewTables& request,
                   std::vector<std::string>& notes) {
  NewSheet list;
  list.schema = &labels;
  list.files = {{request.items, request.items}};
  read_new_sheet(list, request, notes);
  if (!list.has_ids) {
    throw InputError("{} has no column of ids like the experiment's {}; name it with --id",
                     request.items, labels.files[0]);
  }
  list.rows.empty = list.blank;
  return list;
}

/// Each field's first column in the sheet's table.
std::vector<std::size_t> first_columns(const NewSheet& sheet) {
  std::vector<std::size_t> firsts{1};
  for (const auto& [heading, nominal] : sheet.fields) {
    firsts.push_back(firsts.back() +
                     (nominal ? 1 : std::max<std::size_t>(1, sheet.statistics.size())));
  }
  return firsts;
}

void note_gaps(const NewSheet& sheet, const std::set<std::pair<std::size_t, std::uint32_t>>& used,
               std::vector<std::string>& notes) {
  std::size_t gaps = 0;
  std::vector<std::string> hollow;
  const std::size_t rows = sheet.row_of_item.size() - std::ranges::count(sheet.row_of_item, no_row);
  for (const auto& [c, heading] : used) {
    const table::Column& column = *sheet.rows.table.columns[c];
    const std::size_t missing = std::ranges::count_if(sheet.row_of_item, [&](std::uint32_t row) {
      return row != no_row && column.is_missing(row);
    });
    gaps += missing;
    if (missing == rows) hollow.push_back(table::quote(sheet.schema->header[heading].name));
  }
  if (gaps == 0) return;
  notes.push_back(fmt::format("{}: {} took the median of the training rows{}{}.",
                              sheet.rows.table.file(), count_of(gaps, "missing value"),
                              hollow.empty() ? "" : "; there is no value at all for ",
                              table::list_some(hollow)));
}

}  // namespace

NewItems::NewItems(const Schema& schema, const NewTables& tables) {
  std::vector<NewSheet> sheets;
  const std::vector<std::size_t> sheet_of =
      plan_sheets(schema, assign_files(schema, tables, notes_), sheets);
  std::optional<NewSheet> list;
  if (!tables.items.empty()) list = read_list(schema.tables[0], tables, notes_);
  for (NewSheet& sheet : sheets) read_new_sheet(sheet, tables, notes_);
  if (!tables.id.empty() && !(list && list->has_chosen_id) &&
      std::ranges::none_of(sheets, &NewSheet::has_chosen_id)) {
    throw InputError("--id: {} has no column {}", sheets[0].rows.table.file(),
                     table::quote(tables.id));
  }
  ids_ = join_new_sheets(schema, tables.missing_items.value_or(schema.missing_items),
                         list ? &*list : nullptr, sheets, notes_);

  for (std::size_t s = 0; s < sheets.size(); ++s) {
    NewSheet& sheet = sheets[s];
    const std::vector<std::size_t> firsts = first_columns(sheet);
    std::set<std::pair<std::size_t, std::uint32_t>> used;
    columns_.resize(schema.columns.size());
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      if (sheet_of[c] != s) continue;
      const Derivation& from = schema.columns[c];
      const NewSheet::Field field(from.heading, from.category.has_value());
      std::size_t place =
          firsts[std::ranges::lower_bound(sheet.fields, field) - sheet.fields.begin()];
      if (from.statistic)
        place += std::ranges::find(sheet.statistics, *from.statistic) - sheet.statistics.begin();
      used.emplace(place, from.heading);
      columns_[c] = {sheet.rows.table.columns[place], s, {}};
      if (!from.category) continue;
      const std::vector<std::string>& words = columns_[c].cells->words;
      const auto word =
          std::ranges::find(words, sheet.schema->header[from.heading].categories[*from.category]);
      columns_[c].code = word == words.end() ? 0 : word - words.begin() + 1;
    }
    note_gaps(sheet, used, notes_);
    row_of_item_.push_back(std::move(sheet.row_of_item));
  }
}

Eigen::MatrixXd NewItems::values(std::size_t first, std::size_t count) const {
  constexpr double missing = std::numeric_limits<double>::quiet_NaN();
  Eigen::MatrixXd values(count, columns_.size());
  double* to = values.data();
  for (const auto& [cells, table, code] : columns_) {
    for (const std::uint32_t row : std::span(row_of_item_[table]).subspan(first, count)) {
      if (row == no_row || (code && !cells->is_word(row))) {
        *to++ = missing;
      } else {
        *to++ = !code ? cells->numbers[row] + 0.0 : cells->codes[row] == *code ? 1 : 0;
      }
    }
  }
  return values;
}

}  // namespace modalfront::data
