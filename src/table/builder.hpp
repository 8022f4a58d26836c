#pragma once

#include <concepts>
#include <limits>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "modalfront/table/dictionary.hpp"
#include "modalfront/table/read.hpp"
#include "table/cells.hpp"

namespace modalfront::table {

inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// A double holds every whole number below this, and only some above.
inline constexpr double exact_integers = 0x1p53;

/// Fills one column, a cell at a time.
class ColumnBuilder {
 public:
  Column column;

  void add_number(double value) { column.numbers.push_back(value); }
  void add_missing() { add_number(no_number); }
  void add_word(std::string_view word);
  /// The cell of another column.
  void add_cell(const Column& other, std::size_t row);
  /// Turns booleans into 0 and 1, and a None among numbers into a missing cell.
  SharedColumn finish();

 private:
  Dictionary words_;
};

/// Fills a table, a row at a time. Every format's reader goes through this, and so gets the same
/// names, limits and reading of cells.
class Builder {
 public:
  /// An empty name becomes "column_3" for the third column; a name's repeats get ".1", ".2".
  Builder(std::string file, std::vector<std::string> names, const ReadOptions& options,
          Marks marks = Marks::plain);

  std::size_t width() const { return columns_.size(); }
  /// Makes room for about this many rows.
  void expect(std::size_t rows);
  /// Each column must then get one cell.
  void begin_row(std::size_t line);

  /// Adds what the text means: a number, a missing cell or a word.
  void add(std::size_t column, std::string_view text) {
    double value = 0;
    if (plain_[column] != 0 && parse_plain(text, value) && std::abs(value) < exact_integers) {
      columns_[column].add_number(value);
    } else {
      add_slowly(column, text);
    }
  }

  void add_missing(std::size_t column);
  /// Adds a number from a binary file.
  void add(std::size_t column, double value);
  /// Adds a whole number from a binary file, which a double may not hold.
  template <std::integral Whole>
  void add_whole(std::size_t column, Whole value) {
    if (std::abs(static_cast<double>(value)) < exact_integers) {
      add(column, static_cast<double>(value));
    } else {
      add_slowly(column, std::to_string(value));
    }
  }

  /// Adds a word that the file has declared, whatever it looks like.
  void add_word(std::size_t column, std::string_view word);
  /// From here on the column's cells are words or missing, even if they look like numbers.
  void keep_words(std::size_t column, Type type);

  /// A word in the column is then a fault, unless the column is read verbatim.
  void declare_numbers(std::size_t column) {
    if (verbatim_[column] == 0) columns_[column].column.declared = Type::number;
  }

  Table finish();

 private:
  void add_slowly(std::size_t column, std::string_view text);
  /// Counts a cell of a column that is not kept.
  void pass_over(std::size_t column, bool missing);
  void check_distinct(std::size_t column, std::string_view text, double value);

  Table table_;
  Marks marks_;
  std::vector<std::string> missing_;
  std::vector<double> missing_numbers_;
  std::vector<ColumnBuilder> columns_;
  std::vector<std::uint8_t> plain_;  ///< A number as C writes it needs no second look.
  std::vector<std::uint8_t> verbatim_;
  std::vector<std::uint8_t> kept_;
  std::vector<std::uint32_t> passed_;  ///< By column that is not kept, its cells so far.
  /// By column, the spelling of each whole number that a double may have rounded.
  std::unordered_map<std::size_t, std::unordered_map<double, std::string>> long_integers_;
};

/// Throws InputError if a table of this shape is past the limits.
void check_shape(const std::string& file, std::size_t rows, std::size_t columns);

}  // namespace modalfront::table
