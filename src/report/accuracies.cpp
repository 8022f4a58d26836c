#include "report/accuracies.hpp"

#include <algorithm>
#include <map>

#include "modalfront/stats/ranks.hpp"
#include "modalfront/stats/wilcoxon.hpp"
#include "report/analysis.hpp"

namespace modalfront::report {
namespace {

Accuracy accuracy_of(const LevelResult& of_level, const std::vector<std::uint64_t>& counts) {
  const std::vector<const data::Class*>& classes = of_level.level.classes;
  const auto top = [&](std::size_t c) -> const std::string& {
    return classes[c]->parent.empty() ? classes[c]->name : classes[c]->parent;
  };
  double items = 0, near = 0, far = 0, missed = 0;
  for (std::size_t truth = 0; truth < classes.size(); ++truth) {
    double own = 0, wrong = 0;
    for (std::size_t said = 0; said < classes.size(); ++said) {
      const auto count = static_cast<double>(counts[truth * classes.size() + said]);
      own += count;
      if (said == truth || count == 0) continue;
      wrong += count;
      (top(said) == top(truth) ? near : far) += count;
    }
    items += own;
    missed += wrong / own;
  }
  return {(items - near - far) / items,
          of_level.has_parents ? (items - 0.5 * near - 1.5 * far) / items : unknown,
          missed / static_cast<double>(classes.size())};
}

/// For each set whose subsets with one group less were all tried, its gain on their mean.
std::vector<double> gains_on_subsets(const LevelResult& of_level,
                                     const study::Combinations& combinations,
                                     std::span<const std::size_t> sets, double Accuracy::*figure) {
  std::vector<double> gains;
  for (const std::size_t set : sets) {
    const study::GroupSet& groups = combinations.sets()[set];
    std::vector<double> smaller;
    for (std::size_t i = 0; i < groups.size() && smaller.size() == i; ++i) {
      study::GroupSet subset = groups;
      std::erase(subset, groups[i]);
      if (const auto found = combinations.find(subset)) {
        smaller.push_back(of_level.sets[*found].accuracy.*figure);
      }
    }
    if (smaller.size() < groups.size()) continue;
    gains.push_back(
        stats::without_rounding_noise(of_level.sets[set].accuracy.*figure - stats::mean(smaller)));
  }
  return gains;
}

void add_sizes(LevelResult& of_level, const study::Combinations& combinations) {
  std::map<std::size_t, std::vector<std::size_t>> by_size;
  for (std::size_t set = 0; set < of_level.sets.size(); ++set) {
    by_size[combinations.sets()[set].size()].push_back(set);
  }
  for (const auto& [size, sets] : by_size) {
    SizeResult& row = of_level.sizes.emplace_back();
    row.size = size;
    row.sets = sets.size();
    for (const auto figure : {&Accuracy::plain, &Accuracy::weighted, &Accuracy::balanced_error}) {
      row.mean.*figure =
          mean_of(sets, [&](std::size_t set) { return of_level.sets[set].accuracy.*figure; });
    }
    const double single_error = 1 - of_level.sizes.front().mean.plain;
    if (size > 1 && single_error > 0) row.error_reduction = 1 - (1 - row.mean.plain) / single_error;
    for (const auto& [figure, p] :
         {std::pair(&Accuracy::plain, &row.p), std::pair(&Accuracy::weighted, &row.p_weighted)}) {
      const std::vector<double> gains = gains_on_subsets(of_level, combinations, sets, figure);
      row.pairs = gains.size();
      if (known(stats::mean(gains))) *p = stats::signed_rank(gains).greater;
    }
  }
}

void add_weighting(LevelResult& of_level, const study::Combinations& combinations,
                   std::optional<std::uint32_t> group) {
  std::vector<double> differences;
  for (std::size_t set = 0; set < of_level.sets.size(); ++set) {
    if (group && !std::ranges::binary_search(combinations.sets()[set], *group)) continue;
    const Accuracy& accuracy = of_level.sets[set].accuracy;
    differences.push_back(stats::without_rounding_noise(accuracy.weighted - accuracy.plain));
  }
  of_level.weightings.push_back({group, differences.size(), stats::paired_t(differences)});
}

}  // namespace

bool LevelResult::whole() const {
  return std::ranges::all_of(sets, [](const SetResult& set) { return known(set.accuracy.plain); });
}

std::vector<std::uint64_t> confusion_matrix(const study::Design& design, const study::Level& level,
                                            const SetResult& set) {
  std::vector<std::uint64_t> counts(level.classes.size() * level.classes.size());
  for (const study::Result* result : set.tasks) {
    const std::uint8_t* said = result->predictions[0].labels.data();
    for (const std::uint32_t item : tested_items(design, result->task)) {
      ++counts[level.labels[item] * level.classes.size() + *said++];
    }
  }
  return counts;
}

std::vector<LevelResult> measure_levels(const study::Results& results, const study::Study& study) {
  std::map<std::pair<std::string, std::string>, std::vector<const study::Result*>> tasks;
  for (const study::Result& result : results.results) {
    if (result.task.kind == study::TaskKind::combination && result.task.study == study.name) {
      tasks[{result.task.class_name, result.task.group}].push_back(&result);
    }
  }
  const study::Combinations combinations(results.design, study);
  const std::size_t planned =
      cross_validation_of(results.design, study.name).fold_count * study.repeats;
  std::vector<LevelResult> levels;
  for (study::Level& level : study::levels_of(results.design.outline)) {
    LevelResult& of_level = levels.emplace_back();
    of_level.has_parents = std::ranges::any_of(
        level.classes, [](const data::Class* each) { return !each->parent.empty(); });
    of_level.level = std::move(level);
    for (const study::GroupSet& groups : combinations.sets()) {
      SetResult& set = of_level.sets.emplace_back();
      set.tasks = std::move(tasks[{of_level.level.name, name_of(study, groups)}]);
      if (set.tasks.size() < planned) continue;
      set.accuracy = accuracy_of(of_level, confusion_matrix(results.design, of_level.level, set));
    }
    add_sizes(of_level, combinations);
    if (!of_level.has_parents) continue;
    add_weighting(of_level, combinations, std::nullopt);
    for (std::uint32_t group = 0; group < study.targets.size(); ++group) {
      add_weighting(of_level, combinations, group);
    }
  }
  return levels;
}

}  // namespace modalfront::report
