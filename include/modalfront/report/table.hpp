// A table is declared once, as columns that compute their cells on demand. Every format follows
// from that, and none holds more than a few rows in memory.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <variant>
#include <vector>

#include "modalfront/stats/moments.hpp"

namespace modalfront::report {

/// A measured value. CSV has all its digits; the other formats round it.
struct Number {
  double value = stats::unknown;  ///< If unknown, the cell is empty.
  int decimals = 3;
  double sd = stats::unknown;
  bool best = false;         ///< Set in bold.
  bool probability = false;  ///< Shown as "<0.001" rather than rounded to zero.
};

using Cell = std::variant<std::string, std::uint64_t, Number>;

/// Whether it is a number that is not known.
inline bool is_blank(const Cell& cell) {
  const auto* number = std::get_if<Number>(&cell);
  return number != nullptr && std::isnan(number->value);
}

struct Column {
  enum class Role : std::uint8_t {
    key,  ///< Says which row this is. Keys come first.
    text,
    number,
    estimate,  ///< A number with its standard deviation, which in CSV is the column NAME_sd.
  };

  std::string name;     ///< For programs.
  std::string heading;  ///< For people.
  Role role = Role::number;
  std::function<Cell(std::size_t row)> cell;
};

struct Table {
  std::string name;
  std::string caption;
  std::size_t rows = 0;
  std::vector<Column> columns;
};

/// A cell as people read it: rounded, on one line, with a dash for what is unknown.
std::string display(const Cell& cell);

/// A spreadsheet runs a cell such as =1+1 as a formula, unless an apostrophe comes first.
enum class Formulas : std::uint8_t { disarm, keep };

/// RFC 4180 with line feeds, in UTF-8, with numbers that round-trip.
void write_csv(const Table& table, std::ostream& out, Formulas formulas = Formulas::disarm);

/// Aligned columns for a terminal, without the caption.
void write_text(const Table& table, std::ostream& out);

/// For \input; needs booktabs and longtable. A wide table is cut into several, each with the keys.
void write_latex(const Table& table, std::ostream& out);

/// A <table> element, without the caption.
void write_html(const Table& table, std::ostream& out);

}  // namespace modalfront::report
