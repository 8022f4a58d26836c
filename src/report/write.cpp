#include "modalfront/report/write.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "modalfront/core/error.hpp"
#include "modalfront/report/export.hpp"
#include "report/catalogue.hpp"
#include "report/combination_page.hpp"
#include "report/folder.hpp"
#include "report/page.hpp"
#include "report/rankings.hpp"
#include "report/selection.hpp"
#include "report/tables.hpp"

namespace modalfront::report {
namespace {

/// Writes tables as CSV and LaTeX, and a document of those that people read.
class TableFolder {
 public:
  TableFolder(std::filesystem::path dir, const study::Results& results) : dir_(std::move(dir)) {
    for (const std::string& warning : warnings(results)) warnings_ += ' ' + warning;
  }

  void add(Table table, bool bulky = false) {
    // The names of every subset's columns would take gigabytes; `export` streams them.
    std::erase_if(table.columns, [&](const Column& column) {
      return table.name == "fronts" && column.name == "features";
    });
    table.caption += warnings_;
    write_file(dir_ / (table.name + ".csv"), [&](std::ostream& out) { write_csv(table, out); });
    write_file(dir_ / (table.name + ".tex"), [&](std::ostream& out) { write_latex(table, out); });
    if (!bulky && table.rows > 0)
      inputs_ += fmt::format("\\input{{{}.tex}}\\clearpage\n", table.name);
  }

  void finish() const {
    write_file(dir_ / "all.tex", [&](std::ostream& out) {
      out << "% Compile with pdflatex, or with lualatex and a fitting font if names are not in "
             "Latin letters.\n"
             "\\documentclass[a4paper]{article}\n\\usepackage[margin=2cm]{geometry}\n"
             "\\usepackage{booktabs,longtable}\n\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{"
             "}\n\\usepackage[T1]{fontenc}\n"
             "\\begin{document}\n"
          << inputs_ << "\\end{document}\n";
    });
  }

 private:
  std::filesystem::path dir_;
  std::string warnings_;
  std::string inputs_;
};

void write_tables(const Analysis& analysis, std::span<const std::string> studies,
                  const std::filesystem::path& dir) {
  TableFolder folder(dir, analysis.results);
  for (std::size_t s = 0; s < studies.size(); ++s) {
    const auto add = [&](std::optional<std::size_t> split, const std::string& suffix) {
      Table table = paper_table(analysis, analysis.studies[s], split);
      table.name += '-' + studies[s] + suffix;
      folder.add(std::move(table));
    };
    add(std::nullopt, "");
    for (std::size_t split = 0; split < analysis.design.outline.fold_count; ++split) {
      add(split, fmt::format("-split{}", split + 1));
    }
  }
  for (const Listing& listing : catalogue()) folder.add(listing.make(analysis), listing.bulky);
  folder.finish();
}

void refuse_foreign_page(const std::filesystem::path& page) {
  std::string start(page_start.size(), ' ');
  std::ifstream in(page, std::ios::binary);
  in.read(start.data(), std::ssize(start));
  if (in.gcount() > 0 && start != page_start) {
    throw InputError("{} is not a report, and would be replaced; name another folder",
                     page.string());
  }
}

}  // namespace

void write_report(const study::Results& results, const std::filesystem::path& dir) {
  std::error_code error;
  std::filesystem::create_directories(dir, error);
  if (error) {
    throw InputError("{}: cannot make the report's folder ({}); name another", dir.string(),
                     error.message());
  }
  refuse_foreign_page(dir / "index.html");
  const Analysis analysis(results);
  const auto studies = file_names(analysis.studies, &StudyResult::name);
  write_tables(analysis, studies, dir / "tables");
  std::vector<StudyFigures> figures;
  for (std::size_t s = 0; s < studies.size(); ++s) {
    figures.push_back(draw_study(analysis, analysis.studies[s], dir / "figures" / studies[s]));
  }
  std::vector<Section> leading = combination_sections(analysis, dir / "figures");
  leading.push_back(rankings_section(analysis, dir / "figures"));
  leading.push_back(selection_section(analysis, dir / "figures"));
  std::erase_if(leading, [](const Section& section) { return section.body.empty(); });
  write_file(dir / "index.html",
             [&](std::ostream& out) { write_page(analysis, leading, figures, out); });
}

}  // namespace modalfront::report
