#include "modalfront/report/summary.hpp"

#include <fmt/format.h>

#include <sstream>

#include "modalfront/report/export.hpp"
#include "report/combination_page.hpp"
#include "report/findings.hpp"
#include "report/layout.hpp"
#include "report/selection.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"

namespace modalfront::report {

std::string summary_text(const study::Results& results) {
  const Analysis analysis(results);
  std::ostringstream out;
  for (const std::string& warning : warnings(results)) {
    write_wrapped(out, "", warning);
    out << '\n';
  }
  const auto sentences = findings(analysis);
  for (const std::string& sentence : sentences) write_wrapped(out, "- ", sentence);
  write_verdict_summary(analysis, out);
  for (const SelectionResult& study : analysis.selections) {
    out << '\n' << one_line(study.title()) << '\n';
    write_text(selection_overview(study), out);
  }
  if (std::ranges::none_of(analysis.cells(), &GroupResult::whole)) return out.str();

  if (!sentences.empty()) out << '\n';
  write_wrapped(out, "", overview_legend(analysis));
  for (const StudyResult& study : analysis.studies) {
    auto cells = study.cells();
    const std::size_t left_out =
        std::erase_if(cells, [](const GroupResult* cell) { return !cell->whole(); });
    out << '\n'
        << one_line(study.title()) << (results.design.generated ? ", on generated data" : "");
    if (left_out > 0) out << " (" << count_of(left_out, "unfinished row") << " left out)";
    out << '\n';
    if (!cells.empty()) write_text(overview_table(study, cells), out);
  }
  return out.str();
}

}  // namespace modalfront::report
