// Where subsets come from: the first population, and the published mutation.
#pragma once

#include <array>
#include <vector>

#include "modalfront/core/bitset.hpp"
#include "modalfront/core/random.hpp"

namespace modalfront::search {

/// The columns that a search may select. A selection has none outside; otherwise neither side is
/// empty.
struct Space {
  std::size_t columns = 0;                 ///< The size of a subset's bitset.
  std::vector<std::uint32_t> inside;       ///< The target group's.
  std::vector<std::uint32_t> outside;      ///< The others.
  std::vector<std::uint32_t> always = {};  ///< Of a selection: in every subset, and on no side.
  /// For each column, how promising it looks on the training rows alone; or empty, for all alike.
  /// The published search takes no notice.
  std::vector<std::uint64_t> merits = {};
};

/// At least two subsets. A tenth are pure and a tenth have no column of the group, at least one of
/// each, with every eligible column on with probability 1/2. Each of the rest draws a target share
/// uniformly, and selects at the highest rates that give this share with neither above 1/2.
std::vector<Bitset> first_population(const Space& space, std::size_t count, Random& random);

/// Flips each of the N eligible bits with probability strength / N. An empty result gets one
/// column. O(strength) draws.
class Mutation {
 public:
  Mutation(const Space& space, double strength);

  void apply(Bitset& subset, Random& random) const;

 private:
  std::vector<std::uint32_t> eligible_;
  /// The probability that 1, 2, ... bits in a row stay as they are, made by multiplication alone:
  /// a logarithm would differ between maths libraries.
  std::vector<double> unflipped_;
  /// For each of these equal parts of [0, 1), how many of the probabilities lie above it.
  std::array<std::uint32_t, 1024> guide_{};
};

/// The published rate, 64 flips in about 2,800 bits, but at least one flip.
double default_strength(const Space& space);

}  // namespace modalfront::search
