// Results, sorted by study, class, group and split, with the figures of docs/method.md.
//
// A figure that lacks any of its tasks is unknown (NaN), and so is whatever is computed from it.
// That one rule keeps partial results from passing for whole ones.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "modalfront/search/front.hpp"
#include "modalfront/stats/moments.hpp"
#include "modalfront/study/design.hpp"
#include "report/combinations.hpp"

namespace modalfront::report {

using stats::unknown;

inline bool known(double figure) { return !std::isnan(figure); }

/// The mean of a function's, or a member's, values over a range.
template <class Range, class Get>
double mean_of(const Range& range, Get get) {
  std::vector<double> values;
  values.reserve(std::size(range));
  for (const auto& element : range) values.push_back(std::invoke(get, element));
  return stats::mean(values);
}

/// The q-value up to which a group counts as carrying information.
inline constexpr double significance = 0.05;

/// A finished search.
struct Run {
  const study::Result* result = nullptr;
  Measure measure = Measure::balanced_error;
  double h = unknown;  ///< On test errors. A selection study's run has none, nor a pure end.
  const study::Point* knee = nullptr;  ///< Only in a selection study.

  double score() const { return known(h) ? search::score(h) : unknown; }
  const study::Point& chosen() const { return result->front.front(); }
  const study::Point& pure() const { return result->front.back(); }
  double chosen_error() const { return chosen().test.error(measure); }
  double pure_error() const { return known(h) ? pure().test.error(measure) : unknown; }
};

/// The runs' points, one run after another, with their errors on one fold.
std::vector<search::Objectives> pooled_points(std::span<const Run> runs,
                                              Confusion study::Point::*fold);

/// Of one class and group in a study: for one split, or their mean or deviation over the splits.
struct Figures {
  double score = unknown;
  double run_score = unknown;
  double null_score = unknown;
  double pure_error = unknown;
  double chosen_error = unknown;
  double lowest_error = unknown;    ///< Each run's lowest test error, averaged.
  double combined_error = unknown;  ///< The least `lowest_error` of the class's groups.
  double class_error = unknown;     ///< The mean `chosen_error` of the class's groups.
  double alone_error = unknown;     ///< The `pure_error` of an importance study.
  double without_error = unknown;   ///< That of a redundancy study over the same columns.
  double pure_validation = unknown;
  double chosen_validation = unknown;
};

/// The searches of one study, class, group and split, by repetition.
struct SplitResult {
  std::uint32_t number = 1;
  std::vector<Run> runs;
  std::vector<Run> nulls;
  Figures figures;

  bool whole() const { return known(figures.score); }
};

/// Does a group carry information on a class? It is the same in every study.
struct InformationTest {
  std::string class_name;
  std::string group;
  double error = unknown;
  double shuffled_error = unknown;  ///< The mean over shuffles.
  double p = unknown;
  double q = unknown;
};

struct GroupResult {
  std::string study;
  std::string class_name;
  std::string group;
  std::vector<SplitResult> splits;
  Figures mean;
  Figures sd;
  InformationTest test;

  bool whole() const { return known(mean.score); }
  /// The permutation test was made, and found nothing.
  bool lacks_evidence() const { return test.q > significance; }
  std::size_t finished_runs() const;
};

struct ClassResult {
  std::string name;
  std::vector<GroupResult> groups;  ///< In the order of the study's targets.
};

/// How a study's searches work. Only errors of the same method stand side by side.
struct Method {
  std::string classifier;
  Measure measure = Measure::balanced_error;
  study::MutationKind mutation = study::MutationKind::published;

  bool operator==(const Method&) const = default;
};

/// What every study that searches has.
struct SearchStudy {
  std::string name;
  Method method;
  Bitset columns;  ///< Those that its searches may select.

  /// What its errors are: "balanced error" or "1 − recall", and the same to start a title.
  std::string error_name() const;
  std::string error_title() const;
  /// For a sentence that says "error": " (1 − recall)", or nothing for the balanced error.
  std::string error_aside() const { return is_balanced() ? "" : " (" + error_name() + ')'; }
  /// Guessing has an error of 0.5 under this measure alone.
  bool is_balanced() const { return method.measure == Measure::balanced_error; }
  /// "Importance study", then its name if that says more, and whatever of its method is unusual.
  std::string title_as(std::string_view kind) const;
};

struct ClassSelection {
  std::string name;
  std::vector<std::vector<Run>> splits;  ///< Each by repetition.
  bool whole = false;
};

struct SelectionResult : SearchStudy {
  std::vector<ClassSelection> classes;

  std::string title() const { return title_as("selection"); }
};

/// An importance or a redundancy study.
struct StudyResult : SearchStudy {
  search::Goal goal = search::Goal::most_share;
  std::vector<std::string> targets;
  std::vector<ClassResult> classes;

  bool is_importance() const { return goal == search::Goal::most_share; }
  const char* score_name() const { return is_importance() ? "importance" : "redundancy"; }
  const char* pure_name() const { return is_importance() ? "alone" : "without"; }
  std::string title() const { return title_as(score_name()); }
  /// Every class's groups.
  std::vector<const GroupResult*> cells() const;
  std::vector<std::string> class_names() const;
};

/// Wilcoxon tests, one-sided: the alternative is that `group`'s value is less than `other`'s.
struct Comparison {
  std::string_view group;
  std::string_view other;
  std::size_t pairs = 0;  ///< 0 while either group lacks a run.
  double p = unknown;
  double p_holm = unknown;
  double p_rank_sum = unknown;
};

/// The comparisons that are adjusted together: every group against every other, row by row.
struct Family {
  const StudyResult* study = nullptr;
  const ClassResult* of_class = nullptr;  ///< Null across classes.
  std::string_view measure;               ///< "pure_error" or "score".
  std::vector<Comparison> comparisons;
};

/// It points into the results, which must outlive it.
struct Analysis {
  explicit Analysis(const study::Results& all);

  const study::Results& results;
  const study::Design& design;
  const study::SearchSettings& search;
  std::vector<InformationTest> tests;  ///< Empty if permutations are off.
  std::vector<StudyResult> studies;
  std::vector<CombinationsResult> combinations;
  std::vector<SelectionResult> selections;

  const data::Group& group(std::string_view name) const;
  /// "group/column".
  std::string column_name(std::size_t column) const;
  /// Every study's cells.
  std::vector<const GroupResult*> cells() const;
  /// For each measure, a family for each class of a study, with a pair for each split and
  /// repetition, and one across its classes, with a pair for each. Computed when first asked for.
  const std::vector<Family>& comparisons() const;

 private:
  mutable std::vector<Family> comparisons_;
};

/// One test for each class and group that a study scores, adjusted as one family.
std::vector<InformationTest> test_information(const study::Results& results);

}  // namespace modalfront::report
