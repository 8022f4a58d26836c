#include <algorithm>
#include <array>
#include <ostream>
#include <utility>

#include "modalfront/report/table.hpp"
#include "report/layout.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

constexpr std::size_t characters_across = 104;  // In \footnotesize, between 2 cm margins of A4.
constexpr std::size_t rows_down = 48;
constexpr std::size_t sampled_rows = 2000;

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

/// The table in parts that each fit across a page, as equal as can be.
std::vector<Table> cut_to_fit(const Table& table) {
  const auto widths = cell_widths(table, sampled_rows);
  Table keys{table.name, table.caption, table.rows, {}};
  std::size_t key_width = 0;
  std::size_t value_width = 0;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const Column& column = table.columns[i];
    const std::size_t width = std::max(widths[i], display_width(column.heading)) + 2;
    if (column.role == Column::Role::key) keys.columns.push_back(column);
    (column.role == Column::Role::key ? key_width : value_width) += width;
  }
  const std::size_t room = characters_across - std::min(key_width, characters_across - 30);
  const std::size_t values = table.columns.size() - keys.columns.size();
  const std::size_t fit =
      std::max<std::size_t>(1, values * room / std::max<std::size_t>(1, value_width));
  std::vector<Table> parts(std::max<std::size_t>(1, (values + fit - 1) / fit), keys);
  for (std::size_t i = 0; i < values; ++i) {
    parts[i * parts.size() / values].columns.push_back(table.columns[keys.columns.size() + i]);
  }
  return parts;
}

void write_latex_rows(const Table& table, std::ostream& out) {
  const bool nested = table.columns.size() > 1 && table.columns[1].role == Column::Role::key;
  std::string line;
  for (std::size_t row = 0; row < table.rows; ++row) {
    const auto cells = show_row(table, row);
    line = nested && row > 0 && !cells[0].text.empty() ? "\\addlinespace\n" : "";
    for (const ShownCell& cell : cells) {
      if (&cell != cells.data()) line += " & ";
      line += cell.best ? "\\textbf{" + escape_latex(cell.text) + "}" : escape_latex(cell.text);
      if (cell.lacks_sd) line += "\\phantom{ $\\pm$ 0.00}";
    }
    out << line << " \\\\\n";
  }
}

}  // namespace

void write_latex(const Table& table, std::ostream& out) {
  std::string caption = escape_latex(one_line(table.caption));
  for (const Table& part : cut_to_fit(table)) {
    const auto widths = cell_widths(part, sampled_rows);
    std::string alignment;
    std::string head = "\\toprule\n";
    for (std::size_t i = 0; i < widths.size(); ++i) {
      head += (i > 0 ? " & " : "") + escape_latex(one_line(part.columns[i].heading));
      alignment += is_numeric(part.columns[i]) ? "r" : widths[i] > 60 ? "p{0.4\\linewidth}" : "l";
    }
    head += " \\\\\n\\midrule\n";
    // A float goes anywhere, also in a paper of two columns; only a longtable crosses pages.
    const bool floats = part.rows <= rows_down;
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
    write_latex_rows(part, out);
    out << "\\bottomrule\n" << (floats ? "\\end{tabular}\n\\end{table*}\n" : "\\end{longtable}}\n");
    caption = "The previous table, continued.";
  }
}

}  // namespace modalfront::report
