// The models of one fold of a combinations study.
#pragma once

#include <memory>
#include <vector>

#include "modalfront/learn/classifier.hpp"
#include "modalfront/stats/stacking.hpp"
#include "modalfront/study/combinations.hpp"

namespace modalfront::study {

/// What a task learns from and predicts. Among many classes, a sample's `positive` holds labels.
struct FoldRows {
  data::Split split;  ///< Without validation rows.
  std::size_t classes = 2;
  Seed seed = 0;              ///< The same for every set of groups, so that they are paired.
  bool for_many_sets = true;  ///< Otherwise, nothing is remembered from one set to the next.
};

/// For a combination task, all items outside the fold. For a verdict task, as many of those from
/// within the class as from without: all of the fewer, and a uniform draw of the others.
FoldRows rows_of(const Design& design, const Task& task);

/// The memory in which a fold's forests remember nodes from one set to the next. Among few sets
/// that does not pay.
std::size_t reuse_bytes(const Design& design, const Study& study, const FoldRows& rows);

/// The study's classifier on the pooled columns of any set of groups. Rows are prepared once.
class PooledModels {
 public:
  PooledModels(const Plan& plan, const Study& study, const FoldRows& rows);

  Prediction predict(const GroupSet& set);
  /// Between two classes.
  stats::Leanings lean(const GroupSet& set);
  /// The classifier of the last of those calls.
  std::string choice() const { return voter_.choice(); }

 private:
  PooledModels(const Plan& plan, const Study& study, const FoldRows& rows,
               const std::vector<std::uint32_t>& columns);
  const learn::Votes& vote(const GroupSet& set);

  std::vector<std::vector<std::uint32_t>> columns_;  ///< Each group's, among those prepared.
  learn::Training training_;
  learn::Queries queries_;
  learn::Voter voter_;
};

/// One class against the rest: for any set of groups, either a model of their pooled columns or a
/// weighted vote of one specialist for each. A pooled forest seldom draws a narrow group's columns,
/// and specialists miss what groups tell only together. Weights and choice come from two halves of
/// the training rows, each predicted by models of the other.
///
/// The vote stands unless pooling is clearly better. Columns of noise make a pooled forest's trees
/// more varied, which can lower its error a little, and the noise would then seem needed.
class VerdictModels {
 public:
  /// `folds` has each item's fold.
  VerdictModels(const Plan& plan, const Study& study, const FoldRows& rows,
                std::span<const std::uint32_t> folds);

  Prediction predict(const GroupSet& set);

 private:
  struct Specialist {
    std::string classifier;
    stats::Leanings on_test;
    stats::Leanings on_halves;
  };

  const Specialist& specialist(std::uint32_t group);
  /// `fused` is what the vote says of the halves' rows.
  bool pooling_wins(const GroupSet& set, std::span<const std::uint8_t> fused);
  std::vector<stats::Leanings> leanings_of(const GroupSet& set, stats::Leanings Specialist::*rows);

  std::size_t tested_;
  std::unique_ptr<PooledModels> whole_;  ///< Null without training rows.
  /// Empty unless both have items from within the class and without.
  std::vector<std::unique_ptr<PooledModels>> halves_;
  std::vector<std::uint8_t> labels_of_halves_;
  std::vector<std::optional<Specialist>> specialists_;
};

}  // namespace modalfront::study
