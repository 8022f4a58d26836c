// From predictions with the accuracies of McKay and Fujinaga (2008), Table 2, to the paper's other
// figures.
#include <array>
#include <cmath>

#include "report/combinations.hpp"
#include "support/catch.hpp"

namespace modalfront::report {
namespace {

/// In per cent, for S, A, C, SA, SC, AC and SAC.
using TableRow = std::array<double, 7>;
constexpr TableRow five_genres{86.4, 82.8, 87.2, 92.4, 94.0, 95.2, 96.8};
constexpr TableRow ten_genres{66.4, 67.6, 61.2, 75.6, 75.2, 78.8, 78.8};
constexpr TableRow ten_weighted{66.4, 67.4, 66.6, 78.6, 81.2, 84.6, 84.2};

struct Errors {
  long within = 0;
  long outside = 0;
};

/// The only counts of 250 that give both accuracies.
Errors errors_for(double plain, double weighted) {
  const long all = std::lround(2.5 * (100 - plain));
  const long within = std::lround(1.5 * static_cast<double>(all) - 2.5 * (100 - weighted));
  return {within, all - within};
}

study::Design sac_design() {
  study::Design design;
  data::Dataset& outline = design.outline;
  for (std::uint32_t c = 0; c < 15; ++c) {
    outline.classes.push_back({std::to_string(c), c < 5 ? "" : std::to_string((c - 5) / 2), {}});
  }
  design.cross_validations = {{"sac", 10, {{}}}};
  design.cross_validations[0].folds.resize(1);
  for (std::uint32_t item = 0; item < 250; ++item) {
    outline.ids.push_back(std::to_string(item));
    outline.blocks.push_back(item);
    outline.classes[item / 50].items.push_back(item);
    outline.classes[5 + item / 25].items.push_back(item);
    design.cross_validations[0].folds[0].push_back(item % 10);
  }
  design.experiment.studies = {{"sac", study::StudyKind::combinations, {}, {"S", "A", "C"}, {"0"}}};
  return design;
}

study::Results sac_results() {
  study::Results results{sac_design(), {}};
  const std::array<std::string, 7> sets{"S", "A", "C", "S+A", "S+C", "A+C", "S+A+C"};
  for (const study::Task& task : list_tasks(results.design)) {
    if (task.kind != study::TaskKind::combination) continue;
    const std::size_t set = std::ranges::find(sets, task.group) - sets.begin();
    const std::uint32_t classes = task.class_name == "parent" ? 5 : 10;
    const Errors errors = classes == 10 ? errors_for(ten_genres[set], ten_weighted[set])
                                        : Errors{0, std::lround(2.5 * (100 - five_genres[set]))};
    study::Result& result = results.results.emplace_back();
    result.task = task;
    std::vector<std::uint8_t>& labels = result.predictions.emplace_back().labels;
    for (const std::uint32_t item : tested_items(results.design, task)) {
      const std::uint32_t truth = item * classes / 250;
      labels.push_back(item < errors.within                    ? truth ^ 1U
                       : item < errors.within + errors.outside ? (truth + 2) % classes
                                                               : truth);
    }
  }
  return results;
}

/// As the paper prints it.
double in_percent(double share) { return std::round(1000 * share) / 10; }

}  // namespace

TEST_CASE("Table 2 of the 2008 paper gives its Table 3 and its tests") {
  const study::Results results = sac_results();
  const CombinationsResult result(results, results.design.experiment.studies[0]);
  const LevelResult &five = result.levels.at(0), &ten = result.levels.at(1);
  for (std::size_t set = 0; set < 7; ++set) {
    CHECK(in_percent(five.sets[set].accuracy.plain) == five_genres[set]);
    CHECK(in_percent(ten.sets[set].accuracy.plain) == ten_genres[set]);
    CHECK(in_percent(ten.sets[set].accuracy.weighted) == ten_weighted[set]);
    CHECK(std::isnan(five.sets[set].accuracy.weighted));
  }
  for (std::size_t size = 0; size < 3; ++size) {
    CHECK(in_percent(five.sizes[size].mean.plain) == std::array{85.5, 93.9, 96.8}[size]);
    CHECK(in_percent(ten.sizes[size].mean.plain) == std::array{65.1, 76.5, 78.8}[size]);
    CHECK(in_percent(ten.sizes[size].mean.weighted) == std::array{66.8, 81.5, 84.2}[size]);
  }
  CHECK(in_percent(five.sizes[2].error_reduction) == 78.0);
  CHECK(in_percent(ten.sizes[2].error_reduction) == 39.3);
  for (const double p : {five.sizes[1].p, ten.sizes[1].p, ten.sizes[1].p_weighted})
    CHECK(p == 0.125);

  const stats::PairedT with_cultural = ten.weightings.at(3).test;
  CHECK(std::abs(with_cultural.mean - 0.0565) < 1e-9);  // Printed as 5.7%.
  CHECK(with_cultural.p < 0.005);
}

TEST_CASE("those accuracies come from 42 and 42, 62 and 35, and 40 and 13 errors") {
  const study::Results results = sac_results();
  const LevelResult ten = measure_levels(results, results.design.experiment.studies[0]).at(1);
  for (const auto& [set, within, outside] :
       {std::array<std::size_t, 3>{0, 42, 42}, {2, 62, 35}, {6, 40, 13}}) {
    const auto counts = confusion_matrix(results.design, ten.level, ten.sets[set]);
    std::array<std::size_t, 2> found{};
    for (std::size_t cell = 0; cell < 100; ++cell) {
      if (cell / 10 != cell % 10) found[cell / 20 == cell % 10 / 2 ? 0 : 1] += counts[cell];
    }
    CHECK(found == std::array{within, outside});
  }
}

}  // namespace modalfront::report
