// What can be dropped, from the one-against-rest models of a combinations study.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "modalfront/stats/interval.hpp"
#include "modalfront/study/combinations.hpp"

namespace modalfront::report {

enum class Verdict : std::uint8_t { needed, droppable, undecided };
enum class Relation : std::uint8_t { substitutes, complements, undecided };

std::string_view name_of(Verdict verdict);
std::string_view name_of(Relation relation);

/// By how much the balanced error rises if only some of the groups are kept.
struct Loss : stats::Interval {
  Verdict verdict = Verdict::undecided;
};

/// The least tolerance, in thousandths, at which it would be droppable.
double least_tolerance(const Loss& loss);

struct PairEffect {
  std::uint32_t group = 0;
  std::uint32_t other = 0;
  Loss loss;  ///< Without both.
  /// That loss less the two groups' own. Above zero, each covers for the other. Below, each is of
  /// more use beside the other.
  stats::Interval interaction;
  Relation relation = Relation::undecided;
};

/// The answers for one class, or for the mean over a study's classes.
struct Judgement {
  std::string name;
  bool overall = false;
  stats::Interval error;  ///< With all groups.
  bool learned = false;   ///< The error is clearly below chance.
  /// One or two blocks weigh so much that every interval is very wide.
  bool lopsided = false;

  std::vector<Loss> sets;             ///< If only that set is kept; as `Combinations::sets`.
  std::vector<double> fusion_shares;  ///< For each set, the share of its models that are fusions.
  std::vector<Loss> groups;           ///< Without each.
  std::vector<double> shapley;        ///< Each group's part of 0.5 - error.
  std::vector<PairEffect> pairs;      ///< Those that the study leaves out together.

  /// The cheapest set that is shown to be within the tolerance, as is every set that holds it. That
  /// guards against one that passes by luck among many. At worst it has all groups.
  std::size_t smallest = 0;
  /// The cheapest whose loss is measured to be within the tolerance, whatever its interval.
  std::size_t smallest_unproven = 0;

  study::GroupSet groups_that_are(Verdict verdict) const;
};

/// A set's cost; without costs, its size.
double cost_of(const study::Study& study, const study::GroupSet& set);

/// First the overall judgement, then each class's. One that lacks a task is left out.
std::vector<Judgement> judge(const study::Results& results, const study::Study& study);

}  // namespace modalfront::report
