#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "modalfront/core/bitset.hpp"
#include "modalfront/core/confusion.hpp"

namespace modalfront::study {

enum class TaskKind : std::uint8_t {
  run,          ///< One evolutionary search.
  null_run,     ///< The same, with the target group shuffled.
  permutation,  ///< One forest on a group, and one on each of its shuffles; part of no one study.
  /// Of a combinations study: one set of groups (`group`) predicts one fold (`split`) among all the
  /// classes of a level (`class_name`).
  combination,
  /// Of a combinations study: every set of groups predicts one fold, for one class against the
  /// rest.
  verdict,
};

/// Its results are predictions, not fronts or errors.
inline bool predicts(TaskKind kind) {
  return kind == TaskKind::combination || kind == TaskKind::verdict;
}

/// One unit of work. It is named rather than numbered, so it stays the same task when the
/// experiment grows, and its result depends only on it, the data and the settings.
struct Task {
  TaskKind kind = TaskKind::run;
  std::string study;  ///< Empty for a permutation task.
  std::string class_name;
  std::uint32_t split = 1;  ///< From 1.
  std::string group;
  std::uint32_t repetition = 1;  ///< From 1.

  std::strong_ordering operator<=>(const Task&) const = default;
};

/// A subset on a run's final validation front.
struct Point {
  Bitset subset;             ///< Over all the data set's columns. Of size 0 in a null run.
  std::uint32_t size = 0;    ///< Selected columns.
  std::uint32_t inside = 0;  ///< Those of them in the target group.
  Confusion validation;
  Confusion test;

  double share() const { return static_cast<double>(inside) / size; }
  bool operator==(const Point&) const = default;
};

/// The state of a search after some number of evaluations, on validation.
struct Progress {
  std::uint32_t evaluations = 0;
  float hypervolume = 0;  ///< Of the unit square; 1 is a pure subset without error.
  float lowest_error = 0;

  bool operator==(const Progress&) const = default;
};

/// What one set of groups made of a fold that it did not learn from.
struct Prediction {
  /// The classifier, so under "auto" the winner; or one of the two names below.
  std::string model;
  /// For each of the fold's items, a position in the level's classes; or 1 for within the class.
  std::vector<std::uint8_t> labels;

  bool operator==(const Prediction&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(model, labels);
  }
};

/// A weighted vote of one specialist for each group.
inline constexpr std::string_view fusion = "fusion";
/// The other folds have no item of the class, or no other, so every item is called negative.
inline constexpr std::string_view no_model = "none";

struct Result {
  Task task;
  std::uint32_t evaluations = 0;
  double seconds = 0;
  /// Runs and null runs: by rising validation error, so the last point is the pure end.
  std::vector<Point> front;
  /// Runs: at most 26 evenly spaced states, from the first population to the last.
  std::vector<Progress> trace;
  /// Permutation tasks: on the test fold, first the real group, then each shuffle. Shuffle i is the
  /// same in every split and class.
  std::vector<Confusion> permutations;
  /// A combination task has one, and a verdict task one for each of `Combinations::sets`.
  std::vector<Prediction> predictions = {};
};

}  // namespace modalfront::study
