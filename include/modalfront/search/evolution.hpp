#pragma once

#include <functional>
#include <string>
#include <vector>

#include "modalfront/core/confusion.hpp"
#include "modalfront/search/front.hpp"
#include "modalfront/search/mutation.hpp"

namespace modalfront::search {

/// How a subset does on validation. It must depend on the subset alone.
using Fitness = std::function<Confusion(const Bitset&)>;

struct Options {
  Goal goal = Goal::most_share;
  std::uint32_t population = 50;
  std::uint32_t generations = 2500;
  double strength = 64;
  Seed seed = 1;
};

struct Member {
  Bitset subset;
  std::uint32_t size = 0;
  std::uint32_t inside = 0;
  Confusion validation;

  Objectives objectives() const {
    return {validation.balanced_error(), static_cast<double>(inside) / size};
  }
  bool operator==(const Member&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(subset, size, inside, validation);
  }
};

/// All that a search needs to carry on.
struct State {
  std::vector<Member> members;
  std::uint32_t evaluations = 0;
  Seed random = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(members, evaluations, random);
  }
};

/// SMS-EMOA on error and share, one evaluation at a time: first those of the first population, then
/// one offspring of a uniformly drawn parent in each generation.
class Evolution {
 public:
  Evolution(const Space& space, const Options& options);

  bool is_done() const { return state_.evaluations == options_.population + options_.generations; }
  void step(const Fitness& fitness);

  const Options& options() const { return options_; }
  const State& state() const { return state_; }
  /// Carries on from a state of a search with the same space and options.
  void restore(State state);

  /// Those of the members evaluated so far.
  std::span<const Objectives> objectives() const { return objectives_; }
  /// The non-dominated members, by rising error; of equal ones, the one that has lived longest.
  std::vector<Member> front() const;

 private:
  void evaluate(Member& member, const Fitness& fitness);

  Options options_;
  Bitset group_;
  Mutation mutation_;
  State state_;
  std::vector<Objectives> objectives_;
};

}  // namespace modalfront::search
