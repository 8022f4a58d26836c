// What a combinations study compares, and on which rows. docs/combinations.md has the method.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/stats/shapley.hpp"
#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// Up to so many groups, every set of them is tried.
inline constexpr std::size_t most_groups_in_full = 10;
/// Up to so many, every pair is left out.
inline constexpr std::size_t most_groups_in_pairs = 20;
inline constexpr std::size_t most_groups_to_combine = 200;

/// Positions in a study's `targets`, rising.
using GroupSet = stats::Players;

/// The sets of groups that a study tries. They follow from the seed and the number of groups alone,
/// and stores rely on that.
class Combinations {
 public:
  Combinations(const Design& design, const Study& study);

  /// By size, so each group alone comes first, and all together last. None is empty.
  const std::vector<GroupSet>& sets() const { return sets_; }
  std::optional<std::size_t> find(const GroupSet& set) const;
  /// The orders whose beginnings are among the sets; none if every set is.
  const std::vector<stats::Players>& orders() const { return orders_; }
  /// All the groups but these.
  GroupSet without(const GroupSet& left_out) const;

 private:
  std::uint32_t groups_;
  std::vector<GroupSet> sets_;
  std::vector<stats::Players> orders_;
};

/// "audio+lyrics". A plus or a backslash within a name has a backslash before it.
std::string name_of(const Study& study, const GroupSet& set);

/// A multi-class problem: every item with its one class at a level of the taxonomy.
struct Level {
  std::string name;                         ///< "parent" or "class", as in an experiment's labels.
  std::vector<const data::Class*> classes;  ///< Into the outline.
  std::vector<std::uint8_t> labels;         ///< For each item, a position in `classes`.
};

/// None if items have several labels. A level needs 2 to `learn::max_classes` classes.
std::vector<Level> levels_of(const data::Dataset& outline);

/// For each item, 1 if it is in the class, and otherwise 0.
std::vector<std::uint8_t> members_of(const data::Dataset& outline, const std::string& class_name);

/// The class whose one-against-rest models serve this one. That is itself, unless an earlier class
/// has just its items, or just the others, and so poses the same problem.
const std::string& modelled_class(const data::Dataset& outline, const std::string& class_name);

/// Gives each combinations study its folds: the data set's if the user made those, and otherwise
/// new ones. Throws InputError for a study past the limits.
void plan_combinations(Design& design, bool has_own_folds);

const Folding& cross_validation_of(const Design& design, const std::string& study);

/// The items that a combination or verdict task predicts, rising.
std::vector<std::uint32_t> tested_items(const Design& design, const Task& task);

}  // namespace modalfront::study
