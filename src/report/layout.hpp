// What the formats for people share.
#pragma once

#include <string>
#include <vector>

#include "modalfront/report/table.hpp"

namespace modalfront::report {

struct ShownCell {
  std::string text;
  bool best = false;
  /// A number without a standard deviation, in a column where others may have one.
  bool lacks_sd = false;
};

/// A row as people read it. Leading keys that repeat the row above are blank, but never the last.
std::vector<ShownCell> show_row(const Table& table, std::size_t row);

/// Each column's widest cell, headings aside, among the first `rows`.
std::vector<std::size_t> cell_widths(const Table& table, std::size_t rows);

/// An HTML element that holds this text.
std::string element(std::string_view tag, std::string_view text);

/// SVG figures side by side.
void write_figures(std::ostream& out, const std::string& figures);

/// A table with its caption, which the reader unfolds by a click on the title.
void write_folded(std::ostream& out, std::string_view title, const Table& table);

/// In lines of 80 columns, the first after `lead` and the others indented as far.
void write_wrapped(std::ostream& out, std::string_view lead, std::string_view paragraph);

inline bool is_numeric(const Column& column) {
  return column.role == Column::Role::number || column.role == Column::Role::estimate;
}

}  // namespace modalfront::report
