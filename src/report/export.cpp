#include "modalfront/report/export.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "modalfront/core/error.hpp"
#include "report/catalogue.hpp"
#include "report/combination_tables.hpp"
#include "report/rankings.hpp"
#include "report/selection.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"

namespace modalfront::report {

std::span<const Listing> catalogue() {
  static constexpr auto listings = std::to_array<Listing>({
      {"verdicts", verdicts_table},
      {"pairs", pairs_table},
      {"smallest_sets", smallest_sets_table},
      {"combinations", combinations_table},
      {"combination_sizes", combination_sizes_table},
      {"weighting", weighting_table},
      {"classifiers", classifiers_table},
      {"summary", summary_table},
      {"summary_by_split", split_summary_table},
      {"permutations", permutations_table},
      {"wilcoxon", wilcoxon_table},
      {"wilcoxon_across_classes", class_wilcoxon_table},
      {"shares", shares_table},
      {"features", features_table},
      {"stability", stability_table},
      {"rankings", rankings_table},
      {"ranking_agreement", agreement_table},
      {"selection", selection_table},
      {"selection_by_size", selection_curve_table},
      {"selected_features", selected_features_table},
      {"groups", groups_table},
      {"folds", folds_table},
      {"settings", settings_table},
      {"splits", splits_table, true},
      {"runs", runs_table, true},
      {"nulls", nulls_table, true},
      {"fronts", fronts_table, true},
      {"set_losses", set_losses_table, true},
      {"confusions", confusions_table, true},
      {"predictions", predictions_table, true},
  });
  return listings;
}

std::vector<std::string> table_names() {
  std::vector<std::string> names;
  for (const Listing& listing : catalogue()) names.emplace_back(listing.name);
  return names;
}

void export_table(const study::Results& results, std::string_view name, std::ostream& out,
                  Formulas formulas) {
  const auto listing = std::ranges::find(catalogue(), name, &Listing::name);
  if (listing == catalogue().end()) {
    throw InputError("there is no table '{}'; choose one of {}", name,
                     fmt::join(table_names(), ", "));
  }
  const Analysis analysis(results);
  write_csv(listing->make(analysis), out, formulas);
}

std::vector<std::string> warnings(const study::Results& results) {
  std::vector<std::string> sentences;
  if (results.design.generated) {
    sentences.emplace_back(
        "The data is generated: these results say nothing about any real collection.");
  }
  const auto tasks = study::list_tasks(results.design);
  std::vector<std::string> missing;
  const auto count = [&](study::TaskKind kind, std::string_view noun) {
    const std::size_t planned = std::ranges::count(tasks, kind, &study::Task::kind);
    const std::size_t done = std::ranges::count(
        results.results, kind, [](const study::Result& result) { return result.task.kind; });
    if (done < planned)
      missing.push_back(
          fmt::format("{} of {}", with_commas(planned - done), count_of(planned, noun)));
  };
  count(study::TaskKind::run, "run");
  count(study::TaskKind::null_run, "null run");
  count(study::TaskKind::permutation, "permutation task");
  count(study::TaskKind::combination, "combination task");
  count(study::TaskKind::verdict, "verdict task");
  if (!missing.empty()) {
    sentences.push_back(
        fmt::format("The results are incomplete, with {} missing. Every figure that needs one of "
                    "those is left out.",
                    list_in_words(missing)));
  }
  return sentences;
}

}  // namespace modalfront::report
