#include "report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/text.hpp"

namespace modalfront::report {
namespace {

using Sentences = std::vector<std::string>;

/// Which groups carry information, and on how many classes. Sub-groups speak only if no group does.
void tell_information(const Analysis& analysis, Sentences& sentences) {
  const std::uint32_t shuffles = analysis.search.permutations;
  if (analysis.tests.empty()) {
    sentences.emplace_back(
        "The permutation test was turned off (search.permutations is 0), so nothing here shows "
        "that a "
        "group carries information.");
    return;
  }
  if (!known(analysis.tests.front().q)) return;
  if (1.0 / (1 + shuffles) > significance) {
    sentences.push_back(
        fmt::format("With only {}, no group can reach q ≤ {}; raise search.permutations.",
                    count_of(shuffles, "shuffle"), significance));
    return;
  }
  const bool any_group = std::ranges::any_of(analysis.tests, [&](const InformationTest& test) {
    return analysis.group(test.group).parent.empty();
  });
  Sentences informative;
  Sentences silent;
  for (const data::Group& group : analysis.design.outline.groups) {
    if (any_group && !group.parent.empty()) continue;
    std::size_t tested = 0;
    Sentences classes;
    for (const InformationTest& test : analysis.tests) {
      if (test.group != group.name) continue;
      ++tested;
      if (test.q <= significance) classes.push_back(test.class_name);
    }
    if (classes.empty()) {
      if (tested > 0) silent.push_back(group.name);
    } else if (classes.size() == 1) {
      informative.push_back(
          fmt::format("{} (on {}{})", group.name, classes[0], tested > 1 ? " only" : ""));
    } else {
      informative.push_back(
          fmt::format("{} (on {} of {})", group.name, classes.size(),
                      informative.empty() ? count_of(tested, "class") : with_commas(tested)));
    }
  }
  if (!informative.empty()) {
    sentences.push_back(fmt::format("Tested against {} at q ≤ {}, information is carried by {}.",
                                    count_of(shuffles, "shuffle"), significance,
                                    list_in_words(informative, 10)));
  }
  if (!silent.empty()) {
    sentences.push_back(
        fmt::format("There is no evidence that {} {} information on any class{}.",
                    list_in_words(silent, 10), silent.size() == 1 ? "carries" : "carry",
                    informative.empty()
                        ? fmt::format(" (q > {}, {})", significance, count_of(shuffles, "shuffle"))
                        : ""));
  }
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

/// Each target's pure error, averaged over the classes, with its name; the lowest first.
std::vector<std::pair<double, std::string>> rank_pure_errors(const StudyResult& study) {
  std::vector<std::pair<double, std::string>> ranking;
  for (std::size_t g = 0; g < study.targets.size(); ++g) {
    const auto error = [&](const ClassResult& of_class) {
      return of_class.groups[g].mean.pure_error;
    };
    ranking.emplace_back(mean_of(study.classes, error), study.targets[g]);
  }
  std::ranges::sort(ranking);
  return ranking;
}

/// Names the study, unless it is the only one of its kind.
std::string scope(const Analysis& analysis, const StudyResult& study) {
  const bool only = std::ranges::count(analysis.studies, study.goal, &StudyResult::goal) == 1;
  return only ? "" : fmt::format(" in study {}", study.name);
}

void tell_errors(const Analysis& analysis, Sentences& sentences) {
  if (const StudyResult* study = leading_study(analysis, search::Goal::most_share)) {
    const auto ranking = rank_pure_errors(*study);
    sentences.push_back(fmt::format(
        "Alone, {} has {} test error{}: {:.3f} on average over the classes{}, where guessing has "
        "0.5. "
        "The best mixes reach {:.3f} (the validation fold, which chose them, promised {:.3f}).",
        ranking[0].second, ranking.size() > 1 ? "the lowest" : "this", scope(analysis, *study),
        ranking[0].first,
        ranking.size() > 1
            ? fmt::format(", against {:.3f} for {}", ranking[1].first, ranking[1].second)
            : "",
        mean_over_study(*study, &Figures::chosen_error),
        mean_over_study(*study, &Figures::chosen_validation)));
  }
  if (const StudyResult* study = leading_study(analysis, search::Goal::least_share)) {
    const auto ranking = rank_pure_errors(*study);
    sentences.push_back(fmt::format(
        "The test error is {}{:.3f} without {}{}, against {:.3f} for the best mixes. This is a "
        "plain "
        "difference, not a test.",
        ranking.size() > 1 ? "highest, " : "", ranking.back().first, ranking.back().second,
        scope(analysis, *study), mean_over_study(*study, &Figures::chosen_error)));
  }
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
  double lowest = 1;
  double highest = 0;
  for (const GroupResult* cell : study->cells()) {
    lowest = std::min(lowest, cell->mean.null_score);
    highest = std::max(highest, cell->mean.null_score);
  }
  sentences.push_back(
      fmt::format("A high score alone is no evidence: shuffled into noise, the groups still get an "
                  "importance of "
                  "{:.2f} to {:.2f}{}.",
                  lowest, highest, scope(analysis, *study)));
}

}  // namespace

std::vector<std::string> findings(const Analysis& analysis) {
  Sentences sentences;
  tell_information(analysis, sentences);
  tell_errors(analysis, sentences);
  tell_floor(analysis, sentences);
  return sentences;
}

std::string overview_legend(const Analysis& analysis) {
  return fmt::format(
      "Scores pool a split's repetitions, and are the mean ± standard deviation over {}. {}{}"
      "The last columns are balanced test errors: of the group alone (from an importance study), "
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
