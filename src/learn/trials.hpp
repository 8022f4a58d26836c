#pragma once

#include "learn/catalogue.hpp"

namespace modalfront::learn {

/// A reduction that has been fitted, and the training rows after it.
struct Reduced {
  Reduced(Lesson& lesson, const Reduction& reduction);

  std::unique_ptr<Reducer> reducer;
  Training training;
};

/// Tries any recipes on any subsets of the same rows, and shares the work that they have in common.
class Trials {
 public:
  /// Starts with every column. The rows must outlive it.
  Trials(const Training& training, const Queries& queries, const ClassifierOptions& options,
         bool one_unit = false);
  ~Trials();

  void select(const Bitset& subset);
  Lesson& lesson() { return lesson_; }
  /// For any recipe but "auto". The votes last until the next call.
  const Votes& vote(const Recipe& recipe);

 private:
  struct Branch;

  Lesson lesson_;
  Exam exam_;
  /// Votes as the forest's model would, but without keeping its trees.
  std::optional<Forest> forest_;
  Votes votes_;
  std::map<std::string_view, std::unique_ptr<Branch>> branches_;  ///< By reduction.
};

/// What "auto" stands for: the recipe that does best in cross-validation on the lesson's rows.
Recipe race(const Lesson& lesson);

}  // namespace modalfront::learn
