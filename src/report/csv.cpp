#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "modalfront/report/table.hpp"

namespace modalfront::report {
namespace {

/// Signed numbers, such as the class names -1 and +1, are not formulas.
bool looks_like_formula(std::string_view text) {
  if (text.empty()) return false;
  if (text[0] == '+' || text[0] == '-') {
    return text.find_first_not_of("0123456789.", 1) != std::string_view::npos;
  }
  return text[0] == '=' || text[0] == '@' || text[0] == '\t' || text[0] == '\r';
}

void append_field(std::string& line, std::string_view text, Formulas formulas) {
  const bool quoted = std::ranges::any_of(text, [](char letter) {
    return letter == ',' || letter == '"' || letter == '\n' || letter == '\r' || letter == ';';
  });
  // A list of features has thousands of quotes, so this makes room for the worst case once.
  const std::size_t start = line.size();
  line.resize(start + 2 * text.size() + 3);
  char* end = line.data() + start;
  if (quoted) *end++ = '"';
  if (formulas == Formulas::disarm && looks_like_formula(text)) *end++ = '\'';
  for (const char letter : text) {
    end[0] = letter;
    end[1] = '"';
    end += letter == '"' ? 2 : 1;
  }
  if (quoted) *end++ = '"';
  *end++ = ',';
  line.resize(end - line.data());
}

template <class Value>
void append_number(std::string& line, Value value) {
  char digits[32];
  if (!std::isnan(value)) line.append(digits, fmt::format_to(digits, FMT_COMPILE("{}"), value));
  line += ',';
}

}  // namespace

void write_csv(const Table& table, std::ostream& out, Formulas formulas) {
  std::string line;
  const auto end_line = [&] {
    line.back() = '\n';
    out << line;
    line.clear();
  };
  for (const Column& column : table.columns) {
    append_field(line, column.name, formulas);
    if (column.role == Column::Role::estimate) append_field(line, column.name + "_sd", formulas);
  }
  end_line();
  for (std::size_t row = 0; row < table.rows && out; ++row) {
    for (const Column& column : table.columns) {
      const Cell cell = column.cell(row);
      const auto* number = std::get_if<Number>(&cell);
      if (number != nullptr) {
        append_number(line, number->value);
      } else if (const auto* text = std::get_if<std::string>(&cell)) {
        append_field(line, *text, formulas);
      } else {
        append_number(line, std::get<std::uint64_t>(cell));
      }
      if (column.role == Column::Role::estimate) {
        append_number(line, number != nullptr ? number->sd : stats::unknown);
      }
    }
    end_line();
  }
}

}  // namespace modalfront::report
