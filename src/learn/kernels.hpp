// The forest's inner loops, compiled once for each instruction set and chosen at run time.
#pragma once

#include <hwy/aligned_allocator.h>

#include <span>
#include <vector>

#include "learn/memo.hpp"
#include "learn/node.hpp"
#include "learn/order.hpp"
#include "learn/split_terms.hpp"
#include "modalfront/core/bitset.hpp"
#include "modalfront/learn/queries.hpp"
#include "modalfront/learn/training.hpp"

namespace modalfront::learn {

/// The subset that nodes draw from, and room to do so.
struct DrawSpace {
  DrawSpace(std::size_t columns, Seed forest);
  void assign(const Bitset& subset);
  /// The members' slots, then a vector of slots past the ring.
  const std::uint32_t* members();

  Ring ring;
  float reciprocal_size;                ///< A little less than 1 / the ring's size.
  std::uint32_t size = 0;               ///< The subset's.
  std::uint32_t spacing = 0;            ///< Slots for each member, rounded up.
  std::vector<std::uint8_t> is_member;  ///< 255 or 0 for each slot, twice round the ring.
  std::vector<std::uint32_t> early;

 private:
  Bitset subset_;
  std::vector<std::uint32_t> members_;  ///< Empty until they are asked for.
};

/// A node's draws lie so far from the next one's. K is at most 21.
inline constexpr std::uint32_t draws_per_turn = information_step;

/// Asks for the positions of the first members in a node's order, from position `from` on.
struct Draw {
  Order order;
  Seed node;
  const Memo::Entry* scores;  ///< If not null, those at the positions may be prefetched.
  std::uint32_t from;
};

/// Room for a number of up to 32 bits in each lane of each row.
class LaneArray {
 public:
  explicit LaneArray(std::size_t rows);

  template <class Number>
  Number* as() const {
    return reinterpret_cast<Number*>(memory_.get());
  }

 private:
  hwy::AlignedFreeUniquePtr<std::byte[]> memory_;
};

/// What scoring candidates reads, and room to do so.
struct ScoreSpace {
  explicit ScoreSpace(const Training& rows);

  const Training& training;
  std::vector<Information> k_log_k;
  SplitTerms terms;
  const Node* terms_node = nullptr;  ///< The one that they are for.
  LaneArray keys;
  LaneArray left;
  LaneArray left_positive;
  LaneArray heights;
  LaneArray stood;
  LaneArray records;

  /// For C4.5, whose candidates all have one node: if not 0, only splits with so much weight on
  /// each side count, and `sides` gets more about each candidate, by its `draw`.
  std::uint32_t least_side = 0;
  struct Sides {
    std::uint32_t left;        ///< The weight left of the best split.
    std::uint32_t thresholds;  ///< How many splits counted.
  };
  std::vector<Sides> sides;
};

/// A node that is to be split.
struct Split {
  const Node* node;
  const Choice* choice;
  Room room;  ///< For the left and the right child, the node's rows once and its words twice.
};

struct Kernels {
  const char* target;

  /// Draws `count` members for each request; there must be that many. `positions` has room for
  /// `draws_per_turn` for each.
  void (*draw)(DrawSpace& space, std::span<const Draw> requests, std::uint32_t count,
               std::uint32_t* positions);

  /// Sets the candidates' gains and ranks. They should be ordered by their nodes' size.
  void (*score)(ScoreSpace& space, std::span<Candidate> candidates);

  /// Makes the nodes' children, all but their ids. It may write a vector past a room's rows, so
  /// rooms come in the order in which they were taken.
  void (*split)(ScoreSpace& space, const Queries& queries, std::span<Split> splits);
};

/// Those of the best instruction set that this processor has.
Kernels best_kernels();

}  // namespace modalfront::learn
