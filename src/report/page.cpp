#include "report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "modalfront/core/version.hpp"
#include "modalfront/report/export.hpp"
#include "report/findings.hpp"
#include "report/layout.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"
#include "report_assets.hpp"

namespace modalfront::report {
namespace {

std::string describe_size(const Analysis& analysis) {
  const data::Dataset& outline = analysis.design.outline;
  const std::size_t runs = std::ranges::count_if(
      analysis.results.results,
      [](const study::Result& result) { return result.task.kind == study::TaskKind::run; });
  std::set<std::string_view> classes;
  for (const study::Study& study : analysis.design.experiment.studies) {
    classes.insert(study.classes.begin(), study.classes.end());
  }
  return fmt::format(
      "{} · {} · {} in {}{}", count_of(outline.ids.size(), "item"),
      count_of(classes.size(), "class"), count_of(outline.columns.size(), "column"),
      count_of(std::ranges::count(outline.groups, "", &data::Group::parent), "group"),
      runs == 0 ? "" : " · " + count_of(runs, "run"));
}

void write_opening(const Analysis& analysis, std::span<const Section> leading, std::ostream& out) {
  out << "<header><h1>Which groups of features matter?</h1>\n"
      << element("p", describe_size(analysis)) << "<nav>";
  for (const Section& section : leading) {
    out << "<a href=\"#" << section.id << "\">" << section.title << "</a>";
  }
  if (!analysis.studies.empty()) {
    out << R"(<a href="#scores">Scores</a><a href="#searches">Searches</a><a href="#subsets">Best subsets</a>)";
  }
  out << R"(<a href="#data">Data and settings</a></nav></header>)" << '\n';
  for (const std::string& warning : warnings(analysis.results)) {
    out << "<p class=\"warning\">" << escape_markup(warning) << "</p>\n";
  }
  out << "<ul id=\"findings\">";
  for (const std::string& sentence : findings(analysis)) out << element("li", sentence);
  out << "</ul>\n";
}

std::string study_heading(const Analysis& analysis, const StudyResult& study) {
  const std::size_t all = analysis.design.outline.columns.size();
  const std::size_t used = study.columns.count();
  return fmt::format(
      "<h3>{} <small>{}{}</small></h3>\n", escape_markup(study.title()),
      study.is_importance() ? "How well does a group do with little help from the others?"
                            : "How well do the others do with little help from a group?",
      used == all ? ""
                  : fmt::format(" Over {} of the {}.", with_commas(used), count_of(all, "column")));
}

void write_scores(const Analysis& analysis, std::span<const StudyFigures> figures,
                  std::ostream& out) {
  out << "<section id=\"scores\"><h2>Scores</h2><div class=\"studies\">\n";
  for (std::size_t s = 0; s < figures.size(); ++s) {
    const StudyResult& study = analysis.studies[s];
    out << "<article>" << study_heading(analysis, study) << "<div class=\"figures\">"
        << figures[s].errors << figures[s].scores << "</div>\n";
    Table overview = overview_table(study, study.cells());
    overview.caption = overview_legend(analysis);
    write_folded(out, "Every score, with its floor, q-value and errors", overview);
    write_folded(out, "The same, laid out for a paper", paper_table(analysis, study, std::nullopt));
    if (!figures[s].wilcoxon.empty() && study.classes.size() > 1) {
      out << "<details><summary>Wilcoxon tests across classes</summary><div class=\"figures\">"
          << figures[s].wilcoxon << "</div></details>\n";
    }
    out << "</article>\n";
  }
  out << "</div>";
  if (!analysis.tests.empty()) {
    write_folded(out, "The permutation tests behind the q-values", permutations_table(analysis));
  }
  out << "</section>\n";
}

/// report.js fills the lists from the templates, and the slots from the bundles.
void write_searches(const Analysis& analysis, std::span<const StudyFigures> figures,
                    std::ostream& out) {
  const auto options = [&](std::string_view tag, std::string_view id,
                           std::span<const std::string> names) {
    out << '<' << tag << " id=\"" << id << "\">";
    for (const std::string& name : names) out << element("option", name);
    out << "</" << tag << '>';
  };
  std::vector<std::string> studies;
  for (std::size_t s = 0; s < figures.size(); ++s) {
    const StudyResult& study = analysis.studies[s];
    studies.push_back(study.name);
    options("template", fmt::format("class-{}", s), study.class_names());
    options("template", fmt::format("group-{}", s), study.targets);
    for (std::size_t c = 0; c < study.classes.size(); ++c) {
      out << fmt::format(R"(<script type="text/plain" id="bundle-{}-{}">)", s, c)
          << figures[s].bundles[c] << "</script>\n";
    }
  }
  std::vector<std::string> splits(analysis.design.outline.fold_count);
  for (std::size_t i = 0; i < splits.size(); ++i) splits[i] = fmt::to_string(i + 1);

  out << "<section id=\"searches\"><h2>Searches</h2>\n<div id=\"controls\"><label>Study ";
  options("select", "study", studies);
  out << R"(</label><label>Class <select id="class"></select></label>)"
      << R"(<label>Group <select id="group"></select></label><label>Split )";
  options("select", "split", splits);
  out << R"(</label><span>Hover over a point for its values.</span></div>
<noscript><p>These figures need JavaScript. Each is also a file in the folder figures.</p></noscript>
<div class="figures" id="floors"></div>
<div class="figures" id="fronts"></div>
<div class="figures" id="convergence"></div>
<div class="figures" id="features"></div>
<div class="figures" id="wilcoxon"></div>
</section>
)";
}

void write_subsets(const Analysis& analysis, std::span<const StudyFigures> figures,
                   std::ostream& out) {
  out << "<section id=\"subsets\"><h2>Best subsets</h2>\n";
  for (std::size_t s = 0; s < figures.size(); ++s) {
    out << element("h3", analysis.studies[s].title()) << "<div class=\"figures\">"
        << figures[s].shares << figures[s].gap << "</div>\n";
  }
  out << "</section>\n";
}

void write_design(const Analysis& analysis, std::ostream& out) {
  out << "<section id=\"data\"><h2>Data and settings</h2>\n<ul>";
  for (const std::string& note : analysis.design.notes) out << element("li", note);
  out << "</ul><div class=\"figures\">";
  write_html(groups_table(analysis), out);
  write_html(settings_table(analysis), out);
  out << "</div>";
  if (!analysis.design.splits.empty()) write_folded(out, "Folds", folds_table(analysis));
  out << "<details><summary>The experiment</summary><pre>"
      << escape_markup(analysis.design.text, true) << "</pre></details></section>\n";
}

}  // namespace

void write_page(const Analysis& analysis, std::span<const Section> leading,
                std::span<const StudyFigures> figures, std::ostream& out) {
  out << page_start << R"(
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Which groups of features matter?</title>
<style>)"
      << page_style << "</style></head><body>\n";
  write_opening(analysis, leading, out);
  for (const Section& section : leading) {
    out << "<section id=\"" << section.id << "\">" << element("h2", section.title) << section.body
        << "</section>\n";
  }
  if (!figures.empty()) {
    write_scores(analysis, figures, out);
    write_searches(analysis, figures, out);
    write_subsets(analysis, figures, out);
  }
  write_design(analysis, out);
  out << "<footer>Made by modalfront " << version()
      << ", after the methods of Vatolkin and McKay (TISMIR 5(1), 2022) and of McKay and Fujinaga "
         "(ISMIR 2008). The folders tables and figures, beside this page, hold every table as CSV "
         "and LaTeX and every figure as SVG.</footer>\n"
      << R"(<div id="tip" hidden></div><script>)" << page_script << "</script></body></html>\n";
}

}  // namespace modalfront::report
