#include <algorithm>

#include "modalfront/core/error.hpp"
#include "table/builder.hpp"
#include "table/formats.hpp"
#include "table/layout.hpp"
#include "table/records.hpp"

namespace modalfront::table {
namespace {

/// Cuts the record at the start of the window, which it widens as needed.
void next_record(Input& input, char separator, std::size_t line, Record& record) {
  for (;;) {
    const Cut cut = cut_record(input.window(), input.ended(), separator, record);
    if (cut == Cut::done) return;
    if (cut == Cut::open_quote) {
      throw InputError(
          "{}:{}: the file ends inside the quoted cell that starts here; it is cut "
          "short, or a closing quote is missing",
          input.name(), line + record.lines);
    }
    if (input.window().size() > max_row_bytes) {
      throw InputError("{}:{}: this row is longer than {} MB; is a closing quote missing?",
                       input.name(), line, max_row_bytes >> 20U);
    }
    input.more();
  }
}

Layout read_layout(Input& input, const ReadOptions& options) {
  // Very wide rows need a wider window before there are enough of them to judge.
  constexpr std::size_t enough_rows = 12;
  while (count_line_ends(input.window().substr(0, 1U << 16U)) < enough_rows &&
         count_line_ends(input.window()) < enough_rows &&
         input.window().size() < max_row_bytes / 4 && input.more()) {
  }
  Layout layout = find_layout(input.window(), input.ended(), options);
  if (layout.names.empty()) {
    Record record;
    next_record(input, layout.separator, 1, record);
    throw InputError("{} has no rows", input.name());
  }
  return layout;
}

}  // namespace

Table read_csv(Input& input, const ReadOptions& options) {
  Layout layout = read_layout(input, options);
  input.consume(layout.data_offset);
  // A separator at the end of each line makes a last column with no name and nothing in it.
  std::size_t named = layout.names.size();
  while (named > 1 && layout.names[named - 1].empty()) --named;
  const bool headed = named > 1 || !layout.names[0].empty();
  const std::size_t least = headed ? named : layout.names.size();

  Builder builder(input.name(), layout.names, options, layout.marks);
  const std::size_t width = builder.width();
  // A few rows show whether a last column without a name is one.
  const std::size_t last_line = options.names_only ? layout.data_line + 20 : SIZE_MAX;
  if (!options.names_only) builder.expect(input.remaining() / layout.row_bytes * 9 / 8 + 1);
  Record record;
  std::vector<std::string_view>& cells = record.cells;
  const auto is_empty = [](std::string_view cell) { return cell.empty(); };
  for (std::size_t line = layout.data_line;
       line <= last_line && (!input.window().empty() || !input.ended()); line += record.lines) {
    next_record(input, layout.separator, line, record);
    input.consume(record.bytes);
    if (cells.empty() || std::ranges::equal(cells, layout.header)) continue;
    if (cells.size() != width) {
      if (std::ranges::all_of(cells, is_empty) || cells[0] == "\x1A") continue;
      while (cells.size() > width && cells.back().empty()) cells.pop_back();
      if (cells.size() > width || (cells.size() < least && !options.pad)) {
        throw InputError(
            "{}:{}: this row has {} cells, but the table has {} columns; {}", input.name(), line,
            cells.size(), width,
            cells.size() > width
                ? "put quotes around a cell that holds the separator"
                : "complete it, or set `pad: true` if the missing cells are the last ones");
      }
      cells.resize(width);
    }
    builder.begin_row(line);
    for (std::size_t c = 0; c < width; ++c) builder.add(c, cells[c]);
  }

  Table table = builder.finish();
  while (
      options.only.empty() && table.columns.size() > named && table.rows() > 0 &&
      table.columns.back()->words.empty() &&
      std::ranges::all_of(table.columns.back()->numbers, [](double x) { return std::isnan(x); })) {
    table.columns.pop_back();
  }
  table.notes = std::move(layout.notes);
  return table;
}

}  // namespace modalfront::table
