#pragma once

#include <optional>

#include "modalfront/search/evolution.hpp"

namespace modalfront::search {

struct Offspring {
  Bitset subset;  ///< Never empty.
  /// The position of the member that it came from, if the step says something of columns' effects.
  std::optional<std::size_t> parent = {};
};

/// What differs between methods: where subsets come from, and their second objective.
class Breeder {
 public:
  virtual ~Breeder() = default;

  virtual std::vector<Bitset> first_subsets(std::size_t count, const Effects& effects,
                                            Random& random) const = 0;
  /// All members have been evaluated, and `standings` has what they survive by.
  virtual Offspring offspring(const State& state, std::span<const Objectives> standings,
                              Random& random) const = 0;
  virtual double share_of(const Member& member) const {
    return static_cast<double>(member.inside) / member.size;
  }
  /// What is added to a member's error when members compete.
  virtual double handicap_of(const Member& /*member*/) const { return 0; }
};

std::unique_ptr<Breeder> published_breeder(const Space& space, const Options& options);
std::unique_ptr<Breeder> grouped_breeder(const Space& space, const Options& options);
std::unique_ptr<Breeder> selection_breeder(const Space& space, const Options& options);

}  // namespace modalfront::search
