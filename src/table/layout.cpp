#include "table/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "modalfront/table/text.hpp"
#include "table/sample.hpp"

namespace modalfront::table {
namespace {

constexpr std::size_t max_title_rows = 50;
constexpr std::size_t max_header_rows = 6;

bool is_word_cell(const std::string& cell) {
  return !means_missing(cell) && !may_mean_missing(cell) && !could_be_number(cell) &&
         !parse_boolean(cell);
}

/// Tells titles, names and data apart by how a row differs from the later rows of the sample.
class RowJudge {
 public:
  explicit RowJudge(const Sample& sample) : rows_(sample.rows), numeric_(sample.width) {
    const std::size_t from =
        std::max(rows_.size() / 2, rows_.size() - std::min(rows_.size(), 20UL));
    for (std::size_t c = 0; c < sample.width; ++c) {
      std::size_t words = 0, numbers = 0;
      for (std::size_t r = from; r < rows_.size(); ++r) {
        if (!means_missing(cell(r, c))) ++(is_word_cell(cell(r, c)) ? words : numbers);
      }
      numeric_[c] = numbers > words;
      used_ += words + numbers > 0 ? 1 : 0;
    }
  }

  const std::string& cell(std::size_t row, std::size_t column) const {
    static const std::string none;
    return column < rows_[row].cells.size() ? rows_[row].cells[column] : none;
  }

  /// A title, a comment or a line such as "Exported,2024-01-31": far emptier than the table.
  bool is_title(std::size_t r) const {
    const Sample::Row& row = rows_[r];
    if (row.filled == 0) return true;
    if (row.cells.size() + 1 < numeric_.size()) return row.filled <= 2 || !is_full(r);
    if (row.cells[0].starts_with("# ") && r + 1 < rows_.size() && is_header(r + 1)) return true;
    if (row.filled == 1 && used_ > 1 && !row.cells[0].empty()) return is_word_cell(row.cells[0]);
    return row.filled == 2 && used_ > 2 && is_word_cell(row.cells[0]) && !cell(r, 1).empty() &&
           row.cells.size() != 2;
  }

  bool is_header(std::size_t r) const {
    if (rows_[r].cells.size() + 1 == numeric_.size()) return true;  // R names no row-name column.
    const auto [words, numbers] = count_in_numeric_columns(r);
    if (words > 0 && (words >= numbers || (numeric_[0] && is_word_cell(cell(r, 0))))) return true;
    const bool has_next = r + 1 < rows_.size();
    if (counts_up(r) && !(has_next && counts_up(r + 1))) return true;
    if (numbers == 0) return !recurs(r);
    return has_next && cell(r, 0).empty() && rows_[r].filled + 1 == numeric_.size() &&
           std::all_of(rows_.begin() + static_cast<std::ptrdiff_t>(r) + 1, rows_.end(),
                       [](const Sample::Row& row) { return !row.cells[0].empty(); }) &&
           !numeric_[0];
  }

  /// The row with which pandas ends a header of several rows: the index's name, and nothing else.
  std::optional<std::size_t> find_index_row(std::size_t top) const {
    for (std::size_t r = top + 1; r < std::min(rows_.size(), top + max_header_rows); ++r) {
      if (r > top + 1 && rows_[r].filled == 1 && is_word_cell(cell(r, 0)) &&
          (numeric_[0] || repeats_names(top))) {
        return r;
      }
      if (!cell(r, 0).empty() && !is_word_cell(cell(r, 0))) break;
    }
    return std::nullopt;
  }

  bool continues_header(std::size_t top, std::size_t r) const {
    if (r + 1 >= rows_.size() || r - top >= max_header_rows) return false;
    const auto [words, numbers] = count_in_numeric_columns(r);
    if (numbers == 0 && words >= 2) return rows_[r].cells != rows_[top].cells;
    return repeats_names(top) && cell(top, 0).empty() && cell(r, 0).empty() && rows_[r].filled > 0;
  }

  bool has_words_above_numbers(std::size_t r) const {
    return count_in_numeric_columns(r).first > 0;
  }

 private:
  /// Filled like a row of the table, though too short to be one.
  bool is_full(std::size_t r) const {
    return rows_[r].filled * 2 > used_ && !rows_[r].cells[0].starts_with('#');
  }

  std::pair<std::size_t, std::size_t> count_in_numeric_columns(std::size_t r) const {
    std::size_t words = 0, numbers = 0;
    for (std::size_t c = 0; c < numeric_.size(); ++c) {
      if (numeric_[c] && !means_missing(cell(r, c))) ++(is_word_cell(cell(r, c)) ? words : numbers);
    }
    return {words, numbers};
  }

  /// Columns named 0, 1, 2, ... or 400, 410, 420, ...; a label may follow under any name.
  bool counts_up(std::size_t r) const {
    std::vector<double> values;
    for (const std::string& text : rows_[r].cells) {
      if (double value = 0; parse_plain(text, value)) values.push_back(value);
    }
    if (values.size() > 3) values.pop_back();
    if (values.size() < 2) return false;
    bool by_one = values[0] == 0 || (values[0] == 1 && values.size() > 3);
    for (std::size_t i = 1; i < values.size(); ++i) {
      if (!(values[i] > values[i - 1])) return false;
      by_one = by_one && values[i] == values[i - 1] + 1;
    }
    if (!by_one) return values.size() >= 10;
    // A short row of whole numbers can start 0, 1 by chance, but not above fractions.
    return values.size() >= 5 || cell(r, 0).empty() ||
           (r + 1 < rows_.size() && has_fraction(r + 1) && !has_fraction(r));
  }

  bool has_fraction(std::size_t r) const {
    return std::ranges::any_of(rows_[r].cells, [](const std::string& text) {
      return text.find_first_of(".,") != std::string::npos && could_be_number(text);
    });
  }

  /// Whether a cell comes again below it, as a label does and a name does not.
  bool recurs(std::size_t r) const {
    for (std::size_t later = r + 1; later < rows_.size(); ++later) {
      if (numeric_.size() > 1 && rows_[later].cells == rows_[r].cells) continue;
      for (std::size_t c = 0; c < numeric_.size(); ++c) {
        if (!cell(r, c).empty() && cell(later, c) == cell(r, c)) return true;
      }
    }
    return false;
  }

  bool repeats_names(std::size_t r) const {
    const std::vector<std::string>& cells = rows_[r].cells;
    return std::ranges::adjacent_find(cells, [](const auto& a, const auto& b) {
             return a == b && !a.empty();
           }) != cells.end();
  }

  const std::vector<Sample::Row>& rows_;
  std::vector<bool> numeric_;
  std::size_t used_ = 0;  ///< Columns that hold something.
};

/// Joins each column's cells in the header rows with underscores.
std::vector<std::string> join_names(const Sample& sample, std::size_t top, std::size_t end) {
  std::size_t width = end == top ? sample.width : 0;
  for (std::size_t r = top; r < end; ++r) width = std::max(width, sample.rows[r].cells.size());
  std::vector<std::string> names(width);
  for (std::size_t r = top; r < end; ++r) {
    const Sample::Row& row = sample.rows[r];
    if (r > top + 1 && r + 1 == end && row.filled == 1 && !row.cells[0].empty()) names[0].clear();
    for (std::size_t c = 0; c < row.cells.size(); ++c) {
      if (!names[c].empty() && !row.cells[c].empty()) names[c] += '_';
      names[c] += trim(row.cells[c]);
    }
  }
  // NumPy's savetxt writes the header as a comment.
  if (!names.empty() && names[0].starts_with("# ")) names[0].erase(0, 2);
  if (names.size() == sample.width + 1 && names[0] == "#") names.erase(names.begin());
  if (names.size() + 1 == sample.width) {
    const bool trailing_separator =
        std::all_of(sample.rows.begin() + static_cast<std::ptrdiff_t>(end), sample.rows.end(),
                    [](const Sample::Row& row) { return row.cells.back().empty(); });
    if (!trailing_separator) names.insert(names.begin(), "");
  }
  return names;
}

}  // namespace

Layout find_layout(std::string_view start, bool last, const ReadOptions& options) {
  const Sample sample = take_sample(start, last, options);
  const std::vector<Sample::Row>& rows = sample.rows;
  Layout layout;
  layout.separator = sample.separator;
  if (sample.width == 0) return layout;
  const RowJudge judge(sample);

  std::size_t top = 0;
  if (!options.skip) {
    while (top + 1 < rows.size() && top < max_title_rows && judge.is_title(top)) ++top;
    // Sparse rows above data are data too: a title is followed by names, or is shorter.
    if (top > 0 && !options.header && !judge.is_header(top)) {
      top = 0;
      while (top + 1 < rows.size() && rows[top].cells.size() != sample.width) ++top;
    }
    if (top > 0) layout.notes.push_back(fmt::format("starts at line {}", rows[top].line));
  }

  std::size_t end = top;
  if (options.header) {
    end = std::min(rows.size(), top + *options.header);
  } else if (!judge.is_header(top)) {
    layout.notes.emplace_back("has no header (if it has, set `header: 1`)");
  } else if (const auto index_row = judge.find_index_row(top)) {
    end = *index_row + 1;
  } else {
    ++end;
    while (judge.continues_header(top, end)) ++end;
  }
  if (end > top + 1) layout.notes.push_back(fmt::format("has a header of {} rows", end - top));
  if (end == top + 1 && !options.header && std::ranges::none_of(rows[top].cells, is_word_cell)) {
    layout.notes.emplace_back("has numbers as column names (if they are data, set `header: 0`)");
  }
  if (end == top + 1 && (sample.width > 1 || judge.has_words_above_numbers(top)) &&
      std::ranges::any_of(rows[top].cells, is_word_cell)) {
    layout.header = rows[top].cells;
  }
  layout.names = join_names(sample, top, end);
  if (end > top && layout.names.size() == rows[top].cells.size() + 1 && layout.names[0].empty()) {
    layout.notes.emplace_back("has one name too few, taken to be that of the first column");
  }

  const Sample::Row& first = end < rows.size() ? rows[end] : sample.end;
  layout.data_offset = first.offset;
  layout.data_line = first.line;
  layout.row_bytes = std::max(
      layout.names.size(), (sample.end.offset - first.offset) / std::max(1UL, rows.size() - end));
  if (options.decimal) {
    layout.marks = *options.decimal == ',' ? Marks::comma : Marks::point;
  } else {
    layout.marks = find_marks(sample, end);
    if (layout.marks == Marks::comma) layout.notes.emplace_back("has decimal commas");
  }
  return layout;
}

}  // namespace modalfront::table
