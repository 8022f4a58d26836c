// docs/search.md describes the searches, and what was measured to choose their steps.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "modalfront/core/confusion.hpp"
#include "modalfront/search/effects.hpp"
#include "modalfront/search/front.hpp"
#include "modalfront/search/mutation.hpp"

namespace modalfront::search {

/// How a subset does on validation.
struct Assessment {
  Confusion counted;
  /// The same in parts of an item, where an item that was a close call is partly wrong. It parts
  /// subsets with equal counts, and moves less by luck.
  Confusion graded = counted;

  bool operator==(const Assessment&) const = default;
};

/// It must depend on the subset alone.
using Fitness = std::function<Assessment(const Bitset&)>;

enum class Method : std::uint8_t {
  published,  ///< Error against share, by Vatolkin and McKay's mutation.
  grouped,    ///< Error against share, by steps that know the group.
  selection,  ///< Error against size. Its goal is `least_share`, and its "share" rises with size.
};

struct Options {
  Goal goal = Goal::most_share;
  std::uint32_t population = 50;
  std::uint32_t generations = 2500;
  double strength = 64;  ///< Of the published mutation.
  Seed seed = 1;
  Measure measure = Measure::balanced_error;
  Method method = Method::published;
};

struct Member {
  Bitset subset;
  std::uint32_t size = 0;
  std::uint32_t inside = 0;  ///< In a selection, all of them.
  Assessment validation;

  bool operator==(const Member&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(subset, size, inside, validation.counted, validation.graded);
  }
};

/// All that a search needs to carry on. The published one has no `elite` and no `tried`.
struct State {
  std::vector<Member> members;
  /// The front of all subsets so far, by rising counted error. Members survive mostly by graded
  /// error.
  std::vector<Member> elite;
  /// A hash table of subsets so far, whose buckets keep the latest four.
  std::vector<std::uint16_t> tried;
  Effects effects;  ///< Only a grouped search has them.
  std::uint32_t evaluations = 0;
  Seed random = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(members, elite, tried, effects, evaluations, random);
  }
};

class Breeder;

/// SMS-EMOA, one evaluation at a time: first those of the first population, then one offspring in
/// each generation.
class Evolution {
 public:
  Evolution(const Space& space, const Options& options);

  bool is_done() const { return state_.evaluations == options_.population + options_.generations; }
  void step(const Fitness& fitness);

  const Options& options() const { return options_; }
  const State& state() const { return state_; }
  /// Carries on from a state of a search with the same space and options.
  void restore(State state);

  /// The non-dominated subsets, by rising error. Of equal ones, the published search has the one
  /// that has lived longest, and the others the one with the least graded error, then size.
  std::vector<Member> front() const;
  /// Those of the front, in its order.
  std::vector<Objectives> objectives() const;

 private:
  bool is_published() const { return options_.method == Method::published; }
  Objectives objectives_of(const Member& member) const;
  double graded_error_of(const Member& member) const;
  Objectives standing_of(const Member& member) const;
  bool note_if_new(const Bitset& subset);
  void evaluate(Member& member, const Fitness& fitness);
  void offer_to_elite(const Member& member);

  Options options_;
  Bitset group_;
  std::shared_ptr<const Breeder> breeder_;
  State state_;
  /// What survival goes by, for each member evaluated so far.
  std::vector<Objectives> standings_;
};

}  // namespace modalfront::search
