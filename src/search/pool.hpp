// The steps that the grouped search and the selection are made of.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "modalfront/search/mutation.hpp"

namespace modalfront::search {

/// A number from `least` to `most`, each taken as 1 if it is 0, with a probability inversely
/// proportional to it.
std::size_t log_uniform(std::size_t least, std::size_t most, Random& random);

/// The columns that a step may flip. Those to add start out ordered by rising merit.
using Candidates = std::vector<std::uint32_t>;
/// Takes one column out of the candidates.
using Pick = std::function<std::uint32_t(Candidates&, Random&)>;

/// O(1), but it spoils the order.
std::uint32_t take_unordered(Candidates& candidates, std::size_t place);

/// Uniformly.
std::uint32_t blind_pick(Candidates& candidates, Random& random);
/// The better of two, by merit.
std::uint32_t mild_pick(Candidates& candidates, Random& random);
/// The k-th best, for a log-uniform k; so the best few are tried however many there are.
std::uint32_t keen_pick(Candidates& candidates, Random& random);
std::uint32_t best_pick(Candidates& candidates, Random& random);

struct Picks {
  Pick added = blind_pick;
  Pick dropped = blind_pick;
};

/// Some of a space's columns. A step changes no other column of a subset, and takes O(columns).
class Pool {
 public:
  /// The seed orders columns of equal merit.
  Pool(const Space& space, std::span<const std::uint32_t> columns, Seed seed);

  std::size_t size() const { return by_merit_.size(); }
  std::size_t count_in(const Bitset& subset) const { return subset.count_common(mask_); }

  /// Adds and drops that many columns, or as many as there are.
  void change(Bitset& subset, std::size_t added, std::size_t dropped, const Picks& picks,
              Random& random) const;
  /// Drops, adds or swaps up to three quarters as many as the subset has, or two, and leaves at
  /// least `least`, which it has already.
  void walk(Bitset& subset, std::size_t least, const Picks& picks, Random& random) const;
  /// Drops them all.
  void clear(Bitset& subset) const;
  /// Each column is as in the donor with probability 1/2.
  void blend(Bitset& subset, const Bitset& donor, Random& random) const;

 private:
  std::vector<std::uint32_t> by_merit_;  ///< Rising.
  Bitset mask_;
};

}  // namespace modalfront::search
