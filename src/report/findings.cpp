#include "report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/rankings.hpp"
#include "report/selection.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

using Sentences = std::vector<std::string>;

/// Groups by the classes that they carry information on, put in words; first those with the most.
/// Sub-groups are listed only if no whole group is tested.
std::vector<std::pair<std::string, Sentences>> sort_by_reach(const Analysis& analysis) {
  const bool any_group = std::ranges::any_of(analysis.tests, [&](const InformationTest& test) {
    return analysis.group(test.group).parent.empty();
  });
  std::map<std::pair<std::size_t, std::string>, Sentences, std::greater<>> sorted;
  for (const data::Group& group : analysis.design.outline.groups) {
    std::size_t tested = 0;
    Sentences classes;
    for (const InformationTest& test : analysis.tests) {
      if (test.group != group.name) continue;
      ++tested;
      if (test.q <= significance) classes.push_back(test.class_name);
    }
    if (tested == 0 || (any_group && !group.parent.empty())) continue;
    std::string reach = list_in_words(classes);
    if (classes.size() > 2) {
      reach = (classes.size() == tested ? "all " : with_commas(classes.size()) + " of ") +
              count_of(tested, "class");
    }
    sorted[{classes.size(), reach}].push_back(in_quotes(group.name));
  }
  std::vector<std::pair<std::string, Sentences>> list;
  list.reserve(sorted.size());
  for (const auto& [key, groups] : sorted) list.emplace_back(key.second, groups);
  return list;
}

void tell_information(const Analysis& analysis, Sentences& sentences) {
  const std::uint32_t shuffles = analysis.search.permutations;
  if (shuffles == 0) {
    sentences.emplace_back(
        "The permutation test was turned off (search.permutations is 0), so nothing here shows "
        "that a group carries information.");
    return;
  }
  if (analysis.tests.empty() || !known(analysis.tests.front().q)) return;
  if (1.0 / (1 + shuffles) > significance) {
    sentences.push_back(
        fmt::format("With only {}, no group can reach q ≤ {}; raise search.permutations.",
                    count_of(shuffles, "shuffle"), significance));
    return;
  }
  std::string found;
  std::string silent;
  for (const auto& [reach, groups] : sort_by_reach(analysis)) {
    const std::string names = list_in_words(groups, 10);
    const char* verb = groups.size() == 1 ? "carries" : "carry";
    if (reach.empty()) {
      silent = fmt::format("There is no evidence that {} {} information on any class", names, verb);
    } else if (found.empty()) {
      found = fmt::format("{} {} information on {}", names, verb, reach);
    } else {
      found += fmt::format("; {} on {}", names, reach);
    }
  }
  const std::string against =
      fmt::format("{}, against {}", significance, count_of(shuffles, "shuffle"));
  if (!found.empty()) sentences.push_back(fmt::format("{} (q ≤ {}).", found, against));
  if (!silent.empty()) sentences.push_back(fmt::format("{} (q > {}).", silent, against));
}

/// The first study with a goal, if all its runs are in.
const StudyResult* leading_study(const Analysis& analysis, search::Goal goal) {
  const auto study = std::ranges::find(analysis.studies, goal, &StudyResult::goal);
  if (study == analysis.studies.end() || study->classes.empty()) return nullptr;
  return std::ranges::all_of(study->cells(), &GroupResult::whole) ? &*study : nullptr;
}

double mean_over_study(const StudyResult& study, double Figures::*figure) {
  return mean_of(study.cells(), [&](const GroupResult* cell) { return cell->mean.*figure; });
}

/// "0.10 to 0.25", or one number if they round alike.
std::string span_in_words(const std::vector<double>& values) {
  const std::string low = fmt::format("{:.2f}", std::ranges::min(values));
  const std::string high = fmt::format("{:.2f}", std::ranges::max(values));
  return low == high ? low : low + " to " + high;
}

/// Names the study, unless it is the only one of its kind.
std::string scope(const Analysis& analysis, const StudyResult& study) {
  const bool only = std::ranges::count(analysis.studies, study.goal, &StudyResult::goal) == 1;
  return only ? "" : fmt::format(" in study {}", in_quotes(study.name));
}

/// Each class's best group, of those that the permutation test does not put down to chance.
void tell_alone(const Analysis& analysis, const StudyResult& study, Sentences& sentences) {
  std::vector<Sentences> classes(study.targets.size());
  std::vector<double> errors;
  for (const ClassResult& of_class : study.classes) {
    const auto error = [](const GroupResult& cell) {
      return cell.lacks_evidence() ? 2 : cell.mean.pure_error;
    };
    const auto best = std::ranges::min_element(of_class.groups, {}, error);
    if (best->lacks_evidence()) continue;
    classes[best - of_class.groups.begin()].push_back(of_class.name);
    errors.push_back(best->mean.pure_error);
  }
  if (errors.empty()) return;
  Sentences winners;
  for (std::size_t g = 0; g < classes.size(); ++g) {
    if (classes[g].empty()) continue;
    winners.push_back(
        fmt::format("{} for {}", in_quotes(study.targets[g]),
                    classes[g].size() > 1 ? count_of(classes[g].size(), "class") : classes[g][0]));
  }
  sentences.push_back(fmt::format("The best group alone{} is {}, with a test error of {} ({}).",
                                  scope(analysis, study), list_in_words(winners, 8),
                                  span_in_words(errors),
                                  study.is_balanced() ? "guessing has 0.5" : study.error_name()));
}

void tell_mixes(const Analysis& analysis, const StudyResult& study, Sentences& sentences) {
  sentences.push_back(fmt::format(
      "The best mixes{} have a mean test error{} of {:.2f}; on the validation fold, which "
      "chose them, it was {:.2f}.",
      scope(analysis, study), study.error_aside(), mean_over_study(study, &Figures::chosen_error),
      mean_over_study(study, &Figures::chosen_validation)));
}

/// The few largest rises in error when a group is left out.
void tell_without(const Analysis& analysis, const StudyResult& study, Sentences& sentences) {
  const auto rise = [](const GroupResult* cell) {
    return cell->mean.pure_error - cell->mean.chosen_error;
  };
  auto cells = study.cells();
  std::erase_if(
      cells, [&](const GroupResult* cell) { return cell->lacks_evidence() || rise(cell) < 0.01; });
  std::ranges::stable_sort(cells, std::greater<>(), rise);
  Sentences losses;
  for (const GroupResult* cell : cells) {
    if (losses.size() == 3 || rise(cell) < rise(cells.front()) / 2) break;
    losses.push_back(fmt::format("{} without {} (from {:.2f} to {:.2f})", cell->class_name,
                                 in_quotes(cell->group), cell->mean.chosen_error,
                                 cell->mean.pure_error));
  }
  if (losses.empty()) return;
  sentences.push_back(fmt::format(
      "When a group is left out{}, the test error{} rises most for {}. That is measured, "
      "but not tested.",
      scope(analysis, study), study.error_aside(), list_in_words(losses)));
}

void tell_floor(const Analysis& analysis, Sentences& sentences) {
  if (analysis.search.null_runs == 0) {
    sentences.emplace_back(
        "Noise floors were turned off (search.null_runs is 0). Pure noise can score well, so a "
        "high "
        "score alone is no evidence.");
    return;
  }
  const StudyResult* study = leading_study(analysis, search::Goal::most_share);
  if (study == nullptr || !known(mean_over_study(*study, &Figures::null_score))) return;
  std::vector<double> floors;
  for (const GroupResult* cell : study->cells()) floors.push_back(cell->mean.null_score);
  sentences.push_back(
      fmt::format("A score alone is no evidence: shuffled into noise, the groups still get an "
                  "importance of {}{}.",
                  span_in_words(floors), scope(analysis, *study)));
}

Sentences tell_scores(const Analysis& analysis) {
  Sentences sentences;
  if (analysis.studies.empty()) return sentences;
  tell_information(analysis, sentences);
  if (const StudyResult* study = leading_study(analysis, search::Goal::most_share)) {
    if (study->targets.size() > 1) tell_alone(analysis, *study, sentences);
    tell_mixes(analysis, *study, sentences);
  }
  if (const StudyResult* study = leading_study(analysis, search::Goal::least_share)) {
    tell_without(analysis, *study, sentences);
  }
  tell_floor(analysis, sentences);
  return sentences;
}

}  // namespace

std::vector<std::string> findings(const Analysis& analysis) {
  Sentences sentences;
  for (const auto tell : {verdict_findings, tell_scores, tell_rankings, tell_selections}) {
    std::ranges::move(tell(analysis), std::back_inserter(sentences));
  }
  return sentences;
}

std::string overview_legend(const Analysis& analysis) {
  return fmt::format(
      "Scores pool a split's repetitions, and are the mean ± standard deviation over {}. {}{}"
      "The last columns are test errors: of the group alone (from an importance study), "
      "without "
      "it (from a redundancy study over the same columns), and of the mix that did best on "
      "validation.",
      count_of(analysis.design.outline.fold_count, "split"),
      analysis.search.null_runs > 0
          ? "Compare the score per run with its floor, which is what the group gets when shuffled. "
          : "",
      analysis.search.permutations > 0
          ? "A small q is evidence that the group carries information. "
          : "");
}

}  // namespace modalfront::report
