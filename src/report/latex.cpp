#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <ostream>
#include <utility>

#include "modalfront/report/table.hpp"
#include "report/layout.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

constexpr std::size_t characters_across = 104;  // In \footnotesize, between 2 cm margins of A4.
constexpr std::size_t rows_down = 48;
constexpr std::size_t sampled_rows = 20000;

std::string escape_latex(std::string_view text) {
  // Braces keep [ and * from being read as options of the \\ before them, and break ligatures.
  static constexpr auto escapes = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\\", "\\textbackslash{}"},
      {"{", "\\{"},
      {"}", "\\}"},
      {"$", "\\$"},
      {"&", "\\&"},
      {"#", "\\#"},
      {"%", "\\%"},
      {"_", "\\_"},
      {"^", "\\textasciicircum{}"},
      {"~", "\\textasciitilde{}"},
      {"<", "\\textless{}"},
      {">", "\\textgreater{}"},
      {"|", "\\textbar{}"},
      {"\"", "\\char34{}"},
      {"`", "\\textasciigrave{}"},
      {"[", "{[}"},
      {"]", "{]}"},
      {"*", "{*}"},
      {"±", "$\\pm$"},
      {"×", "$\\times$"},
      {"≤", "$\\leq$"},
      {"–", "--"},
      {"“", "``"},
      {"”", "''"},
  });
  std::string escaped;
  while (!text.empty()) {
    const char letter = text[0];
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '.' && letter <= '9');
    const auto* found =
        plain ? escapes.end() : std::ranges::find_if(escapes, [&](const auto& escape) {
          return text.starts_with(escape.first);
        });
    if (found != escapes.end()) {
      escaped += found->second;
      text.remove_prefix(found->first.size());
      continue;
    }
    escaped += letter;
    if (text.starts_with("--") || text.starts_with("''") || text.starts_with(",,")) escaped += "{}";
    text.remove_prefix(1);
  }
  return escaped;
}

/// How a table fits across a page.
struct Fit {
  std::vector<std::size_t> widths;
  std::size_t headed = 0;  ///< So many leading keys stand above their rows instead of beside them.
  std::vector<std::vector<std::size_t>>
      parts;  ///< Each one's columns: the other keys, then values.
};

Fit fit_to_page(const Table& table) {
  constexpr std::size_t least_room = 40;
  Fit fit{cell_widths(table, sampled_rows), 0, {}};
  const auto width_of = [&](std::size_t first, std::size_t end) {
    std::size_t sum = 0;
    for (std::size_t i = first; i < end; ++i)
      sum += std::max(fit.widths[i], display_width(table.columns[i].heading)) + 2;
    return sum;
  };
  const std::size_t keys = std::ranges::count(table.columns, Column::Role::key, &Column::role);
  const std::size_t values = table.columns.size() - keys;
  while (fit.headed + 2 < keys && width_of(fit.headed, keys) + least_room > characters_across)
    ++fit.headed;
  const std::size_t room =
      characters_across - std::min(width_of(fit.headed, keys), characters_across - least_room);
  const std::size_t each = std::max<std::size_t>(
      1, values * room / std::max<std::size_t>(1, width_of(keys, keys + values)));
  std::vector<std::size_t> beside(keys - fit.headed);
  std::iota(beside.begin(), beside.end(), fit.headed);
  fit.parts.assign(std::max<std::size_t>(1, (values + each - 1) / each), beside);
  for (std::size_t i = 0; i < values; ++i)
    fit.parts[i * fit.parts.size() / values].push_back(keys + i);
  return fit;
}

void write_latex_rows(const Table& table, std::size_t headed, std::span<const std::size_t> columns,
                      std::ostream& out) {
  Table part{"", "", table.rows, {}};
  for (std::size_t i = 0; i < headed; ++i) part.columns.push_back(table.columns[i]);
  for (const std::size_t i : columns) part.columns.push_back(table.columns[i]);
  const std::size_t outer = std::max<std::size_t>(headed, 1) - 1;
  const bool nested = part.columns.size() > 1 && part.columns[1].role == Column::Role::key;
  std::string line;
  for (std::size_t row = 0; row < part.rows; ++row) {
    const auto cells = show_row(part, row);
    const bool begins = nested && !cells[outer].text.empty();
    line = begins && row > 0 ? "\\addlinespace\n" : "";
    if (begins && headed > 0) {
      line += fmt::format("\\multicolumn{{{}}}{{l}}{{\\itshape", columns.size());
      for (std::size_t i = 0; i < headed; ++i) {
        line += escape_latex(fmt::format("{} {} {}", i > 0 ? "," : "", part.columns[i].heading,
                                         display(part.columns[i].cell(row))));
      }
      line += "} \\\\*\n";
    }
    for (std::size_t i = headed; i < cells.size(); ++i) {
      if (i > headed) line += " & ";
      const std::string text = escape_latex(cells[i].text);
      line += cells[i].best ? "\\textbf{" + text + "}" : text;
      if (cells[i].lacks_sd) line += "\\phantom{ $\\pm$ 0.00}";
    }
    out << line << " \\\\\n";
  }
}

}  // namespace

void write_latex(const Table& table, std::ostream& out) {
  std::string caption = escape_latex(one_line(table.caption));
  const Fit fit = fit_to_page(table);
  for (const std::vector<std::size_t>& part : fit.parts) {
    std::string alignment;
    std::string head = "\\toprule\n";
    for (const std::size_t i : part) {
      head += (i > part.front() ? " & " : "") + escape_latex(one_line(table.columns[i].heading));
      alignment += is_numeric(table.columns[i]) ? "r"
                   : fit.widths[i] > 60         ? "p{0.4\\linewidth}"
                                                : "l";
    }
    head += " \\\\\n\\midrule\n";
    // A float goes anywhere, also in a paper of two columns; only a longtable crosses pages.
    const bool floats = fit.headed == 0 && table.rows <= rows_down;
    if (floats) {
      out << "\\begin{table*}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\caption{"
          << caption << "}\n\\smallskip\n\\begin{tabular}{" << alignment << "}\n"
          << head;
    } else {
      out << "{\\footnotesize\\setlength{\\tabcolsep}{4pt}\\setlength{\\LTcapwidth}{\\linewidth}\n"
          << "\\begin{longtable}{" << alignment << "}\n\\caption{" << caption << "} \\\\\n"
          << head << "\\endfirsthead\n"
          << head << "\\endhead\n";
    }
    write_latex_rows(table, fit.headed, part, out);
    out << "\\bottomrule\n" << (floats ? "\\end{tabular}\n\\end{table*}\n" : "\\end{longtable}}\n");
    caption = "The previous table, continued.";
  }
}

}  // namespace modalfront::report
