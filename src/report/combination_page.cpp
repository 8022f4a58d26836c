#include "report/combination_page.hpp"

#include <fmt/format.h>

#include <sstream>

#include "report/combination_figures.hpp"
#include "report/combination_tables.hpp"
#include "report/findings.hpp"
#include "report/folder.hpp"
#include "report/gallery.hpp"
#include "report/layout.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

void write_folded_figures(std::ostream& out, std::string_view title, const std::string& figures) {
  if (figures.empty()) return;
  out << "<details>" << element("summary", title);
  write_figures(out, figures);
  out << "</details>\n";
}

void write_part(std::ostream& out, std::string_view title, const Table& table,
                const CombinationsResult& result) {
  constexpr std::size_t most_rows = 3000;
  const Table part = part_of(table, result);
  if (part.rows > most_rows) {
    out << element("p", fmt::format("{}: see tables/{}.csv.", title, table.name));
  } else if (part.rows > 0) {
    write_folded(out, title, part);
  }
}

void write_verdicts(const Analysis& analysis, const CombinationsResult& result,
                    const std::filesystem::path& dir, std::ostream& out) {
  std::vector<std::string> folders = file_names(result.study.classes);
  std::string overall, by_class;
  for (const Judgement& judgement : result.judgements) {
    const auto position =
        std::ranges::find(result.study.classes, judgement.name) - result.study.classes.begin();
    const std::filesystem::path own = judgement.overall ? dir : dir / folders[position];
    const std::string losses = save(own, "losses", losses_figure(result, judgement));
    const std::string pairs = save(own, "pairs", pairs_map(result, judgement));
    (judgement.overall ? overall : by_class) += judgement.overall ? losses + pairs : losses;
  }
  out << "<p class=\"legend\">" << escape_markup(verdict_legend(result)) << "</p>\n";
  write_figures(out, overall);
  write_figures(
      out, save(dir, "verdicts", verdict_map(result)) + save(dir, "shapley", shapley_map(result)));
  write_folded_figures(out, "Each class's intervals", by_class);
  write_part(out, "Every verdict", verdicts_table(analysis), result);
  write_part(out, "Every pair", pairs_table(analysis), result);
  write_part(out, "The least that each class needs", smallest_sets_table(analysis), result);
}

void write_accuracies(const Analysis& analysis, const CombinationsResult& result,
                      const std::filesystem::path& dir, std::ostream& out) {
  const std::vector<std::string> groups = file_names(result.study.targets);
  std::string bars, weighting, confusions, alone;
  for (const LevelResult& of_level : result.levels) {
    const std::string& level = of_level.level.name;
    bars += save(dir, "accuracy-" + level, accuracy_figure(result, of_level));
    weighting += save(dir, "weighting", weighting_figure(result, of_level));
    confusions +=
        save(dir, "confusion-" + level, confusion_map(result, of_level, of_level.sets.size() - 1));
    for (std::size_t g = 0; g < groups.size(); ++g) {
      const std::string map =
          save(dir, "confusion-" + level + '-' + groups[g], confusion_map(result, of_level, g));
      if (alone.size() < 1'000'000) alone += map;
    }
  }
  write_figures(out, bars + weighting + save(dir, "sizes", sizes_figure(result)) + confusions);
  write_folded_figures(out, "Predictions from each group alone", alone);
  write_part(out, "Every set of groups", combinations_table(analysis), result);
  write_part(out, "Means by the number of groups", combination_sizes_table(analysis), result);
  write_part(out, "Weighted against plain accuracy", weighting_table(analysis), result);
  if (result.study.classifier == "auto") {
    write_part(out, "The classifiers that were chosen", classifiers_table(analysis), result);
  }
}

}  // namespace

std::vector<Section> combination_sections(const Analysis& analysis,
                                          const std::filesystem::path& figures) {
  // Folders of searches are named without these studies, so a hyphen keeps the two kinds apart.
  const auto names = file_names(analysis.combinations,
                                [](const CombinationsResult& result) { return result.study.name; });
  std::ostringstream verdicts, accuracies;
  for (std::size_t s = 0; s < names.size(); ++s) {
    const CombinationsResult& result = analysis.combinations[s];
    const std::filesystem::path dir = figures / ("sets-" + names[s]);
    const std::string heading =
        names.size() > 1 ? element("h3", "Study " + in_quotes(result.study.name)) : "";
    if (!result.judgements.empty()) write_verdicts(analysis, result, dir, verdicts << heading);
    if (!result.levels.empty()) write_accuracies(analysis, result, dir, accuracies << heading);
  }
  return {{"verdicts", "Verdicts", verdicts.str()},
          {"combinations", "Combinations", accuracies.str()}};
}

void write_verdict_summary(const Analysis& analysis, std::ostream& out) {
  for (const CombinationsResult& result : analysis.combinations) {
    const auto write_titled = [&](std::string_view title, const Table& table) {
      if (table.rows == 0) return;
      out << '\n'
          << title << one_line(result.scope())
          << (analysis.design.generated ? ", on generated data\n" : "\n");
      write_text(table, out);
    };
    if (!result.judgements.empty()) write_wrapped(out << '\n', "", verdict_legend(result));
    if (const Judgement* overall = result.overall()) {
      write_titled("Verdicts overall", judgement_table(result, *overall));
    }
    // With one class, or two that are each other's rest, this would only say the same again.
    if (result.has_one_problem()) continue;
    write_titled("Verdicts by class (other groups are undecided)", class_verdicts_table(result));
  }
}

}  // namespace modalfront::report
