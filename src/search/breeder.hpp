#pragma once

#include "modalfront/search/evolution.hpp"

namespace modalfront::search {

/// What differs between methods: where subsets come from, and their second objective.
class Breeder {
 public:
  virtual ~Breeder() = default;

  virtual std::vector<Bitset> first_subsets(std::size_t count, Random& random) const = 0;
  /// Never empty. All members have been evaluated.
  virtual Bitset offspring(const State& state, Random& random) const = 0;
  virtual double share_of(const Member& member) const {
    return static_cast<double>(member.inside) / member.size;
  }
};

std::unique_ptr<Breeder> published_breeder(const Space& space, const Options& options);
std::unique_ptr<Breeder> grouped_breeder(const Space& space, const Options& options);
std::unique_ptr<Breeder> selection_breeder(const Space& space, const Options& options);

}  // namespace modalfront::search
