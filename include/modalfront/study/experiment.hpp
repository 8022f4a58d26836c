#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "modalfront/core/confusion.hpp"
#include "modalfront/core/random.hpp"

namespace modalfront::study {

enum class StudyKind : std::uint8_t { importance, redundancy, combinations, selection };
enum class MutationKind : std::uint8_t { published, grouped };

/// As experiment files and stores spell them, in the enumerations' order.
inline constexpr std::array<std::string_view, 4> study_kind_names{"importance", "redundancy",
                                                                  "combinations", "selection"};
inline constexpr std::array<std::string_view, 2> mutation_names{"published", "grouped"};
inline constexpr std::array<std::string_view, 4> measure_names{"balanced_error", "recall",
                                                               "specificity", "f1"};

inline std::string_view name_of(StudyKind kind) {
  return study_kind_names.at(static_cast<std::size_t>(kind));
}
inline std::string_view name_of(MutationKind mutation) {
  return mutation_names.at(static_cast<std::size_t>(mutation));
}
inline std::string_view name_of(Measure measure) {
  return measure_names.at(static_cast<std::size_t>(measure));
}

/// What it takes to have a group, in any unit.
struct Cost {
  std::string group;
  double amount = 0;
};

struct Study {
  std::string name;
  StudyKind kind = StudyKind::importance;
  std::vector<std::string> without;  ///< Groups and sub-groups whose columns are never used.
  /// The groups and sub-groups to score, to combine (they then share no column), or to select from.
  std::vector<std::string> targets;
  std::vector<std::string> classes;
  std::string classifier = "forest";

  // Of a search.
  Measure measure = Measure::balanced_error;
  MutationKind mutation = MutationKind::published;  ///< A selection study has its own steps.
  /// Of a selection study: the columns in every subset, each as "group/column".
  std::vector<std::string> always = {};

  // Of a combinations study. No task's result depends on `tolerance` or `costs`.
  std::uint32_t folds = 10;
  std::uint32_t repeats = 1;
  double tolerance = 0.02;
  std::vector<Cost> costs = {};  ///< One for each target, in their order, or none.
};

/// Its tasks are evolutionary searches.
inline bool is_search(const Study& study) { return study.kind != StudyKind::combinations; }

/// It has a search for each of its targets, and gives each a score.
inline bool scores_groups(const Study& study) {
  return study.kind == StudyKind::importance || study.kind == StudyKind::redundancy;
}

struct SearchSettings {
  std::uint32_t population = 50;
  std::uint32_t generations = 2500;
  std::uint32_t repetitions = 10;
  /// Expected flips per mutation. Unset, max(1, 0.023 N) for a study's N columns.
  std::optional<double> strength;
  std::uint32_t null_runs = 3;
  std::uint32_t permutations = 999;
};

struct ForestSettings {
  std::uint32_t trees = 100;
};

/// What to compute on a data set.
struct Experiment {
  Seed seed = 1;
  std::vector<Study> studies;
  SearchSettings search;
  ForestSettings forest;
};

}  // namespace modalfront::study
