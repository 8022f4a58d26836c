// The steps that the grouped search and the selection are made of.
#pragma once

#include <span>
#include <vector>

#include "modalfront/search/mutation.hpp"

namespace modalfront::search {

/// A number from `least` to `most`, each taken as 1 if it is 0, with a probability inversely
/// proportional to it.
std::size_t log_uniform(std::size_t least, std::size_t most, Random& random);

/// How a step picks a column to add.
enum class Pick : std::uint8_t {
  blind,   ///< Uniformly.
  mild,    ///< The better of two, by merit.
  strong,  ///< The best of four.
  keen,  ///< The k-th best, for a log-uniform k; so the best few are tried however many there are.
  best,
};

/// Some of a space's columns. A step changes no other column of a subset, and takes O(columns).
class Pool {
 public:
  /// The seed orders columns of equal merit.
  Pool(const Space& space, std::span<const std::uint32_t> columns, Seed seed);

  std::size_t size() const { return by_merit_.size(); }
  std::size_t count_in(const Bitset& subset) const { return subset.count_common(mask_); }

  /// Adds and drops that many columns, or as many as there are. It drops blindly.
  void change(Bitset& subset, std::size_t added, std::size_t dropped, Pick pick,
              Random& random) const;
  /// Drops, adds or swaps up to three quarters as many as the subset has, and leaves at least
  /// `least`, which it has already.
  void walk(Bitset& subset, std::size_t least, Pick pick, Random& random) const;
  /// Gives the subset the donor's columns in place of its own.
  void copy(Bitset& subset, const Bitset& donor) const;
  /// The same, for each column with probability 1/2.
  void blend(Bitset& subset, const Bitset& donor, Random& random) const;

 private:
  std::vector<std::uint32_t> by_merit_;  ///< Falling.
  Bitset mask_;
};

}  // namespace modalfront::search
