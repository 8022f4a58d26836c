#include "report/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "report/text.hpp"

namespace modalfront::report {

std::string display(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return one_line(*text);
  if (const auto* count = std::get_if<std::uint64_t>(&cell)) return fmt::to_string(*count);
  const auto& number = std::get<Number>(cell);
  if (std::isnan(number.value)) return "–";
  if (number.probability && number.value < 0.001) return "<0.001";
  std::string text = fmt::format("{:.{}f}", number.value, number.decimals);
  if (text.find_first_not_of("-0.") == std::string::npos && text[0] == '-') text.erase(0, 1);
  if (!std::isnan(number.sd)) text += fmt::format(" ± {:.2f}", number.sd);
  return text;
}

std::vector<ShownCell> show_row(const Table& table, std::size_t row) {
  std::vector<ShownCell> shown;
  shown.reserve(table.columns.size());
  bool repeats = row > 0;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    const Cell cell = column.cell(row);
    const auto* number = std::get_if<Number>(&cell);
    std::string text = display(cell);
    repeats = repeats && i + 1 < table.columns.size() &&
              table.columns[i + 1].role == Column::Role::key &&
              text == display(column.cell(row - 1));
    shown.push_back(
        {repeats ? "" : std::move(text), number != nullptr && number->best,
         column.role == Column::Role::estimate && number != nullptr && std::isnan(number->sd)});
  }
  return shown;
}

std::vector<std::size_t> cell_widths(const Table& table, std::size_t rows) {
  std::vector<std::size_t> widths;
  for (const Column& column : table.columns) {
    std::size_t& width = widths.emplace_back(0);
    for (std::size_t row = 0; row < std::min(rows, table.rows); ++row) {
      width = std::max(width, display_width(display(column.cell(row))));
    }
  }
  return widths;
}

void write_text(const Table& table, std::ostream& out) {
  auto widths = cell_widths(table, table.rows);
  std::vector<ShownCell> headings;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    headings.push_back({one_line(table.columns[i].heading)});
    widths[i] = std::max(widths[i], display_width(headings[i].text));
  }
  const auto write_line = [&](const std::vector<ShownCell>& cells) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      line += is_numeric(table.columns[i]) ? fmt::format("{:>{}}  ", cells[i].text, widths[i])
                                           : fmt::format("{:<{}}  ", cells[i].text, widths[i]);
    }
    out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  };
  write_line(headings);
  for (std::size_t i = 0; i < widths.size(); ++i) headings[i].text.assign(widths[i], '-');
  write_line(headings);
  for (std::size_t row = 0; row < table.rows; ++row) write_line(show_row(table, row));
}

void write_html(const Table& table, std::ostream& out) {
  const auto style = [&](std::size_t i) {
    return is_numeric(table.columns[i]) ? "" : " class=\"t\"";
  };
  out << "<table><thead><tr>";
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    out << "<th" << style(i) << '>' << escape_markup(table.columns[i].heading) << "</th>";
  }
  out << "</tr></thead><tbody>\n";
  const bool nested = table.columns.size() > 1 && table.columns[1].role == Column::Role::key;
  for (std::size_t row = 0; row < table.rows; ++row) {
    const auto cells = show_row(table, row);
    out << (nested && !cells[0].text.empty() ? "<tr class=\"first\">" : "<tr>");
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string text = escape_markup(cells[i].text);
      out << "<td" << (cells[i].lacks_sd ? " class=\"bare\"" : style(i)) << '>'
          << (cells[i].best ? "<b>" + text + "</b>" : text) << "</td>";
    }
    out << "</tr>\n";
  }
  out << "</tbody></table>";
}

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escape_markup(text));
}

void write_figures(std::ostream& out, const std::string& figures) {
  if (!figures.empty()) out << "<div class=\"figures\">" << figures << "</div>\n";
}

void write_folded(std::ostream& out, std::string_view title, const Table& table) {
  out << "<details>" << element("summary", title) << element("p", table.caption)
      << "<div class=\"wide\">";
  write_html(table, out);
  out << "</div></details>\n";
}

void write_wrapped(std::ostream& out, std::string_view lead, std::string_view paragraph) {
  std::string indent(lead);
  for (const std::string& line : wrap(paragraph, 80 - lead.size())) {
    out << indent << line << '\n';
    indent.assign(lead.size(), ' ');
  }
}

}  // namespace modalfront::report
