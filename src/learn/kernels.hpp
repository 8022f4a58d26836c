// The forest's inner loops, compiled once for each instruction set and chosen at run time.
#pragma once

#include <hwy/aligned_allocator.h>

#include <span>
#include <vector>

#include "learn/node.hpp"
#include "learn/order.hpp"
#include "modalfront/core/bitset.hpp"
#include "modalfront/learn/queries.hpp"
#include "modalfront/learn/training.hpp"

namespace modalfront::learn {

/// The subset that nodes draw from, and room to do so.
struct DrawSpace {
  DrawSpace(std::size_t columns, Seed forest);
  void assign(const Bitset& subset);

  Ring ring;
  float reciprocal_size;               ///< A little less than 1 / the ring's size.
  std::uint32_t size = 0;              ///< The subset's.
  std::uint32_t spacing = 0;           ///< Slots for each member, rounded up.
  std::vector<std::uint32_t> members;  ///< Their slots, then a vector of slots past the ring.
  std::vector<std::uint8_t> is_member;  ///< 255 or 0 for each slot, twice round the ring.
  std::vector<std::uint32_t> early;
};

/// Asks for the positions of the first `count` members in a node's order, from position `from` on.
struct Draw {
  Seed node;
  std::uint32_t from;
  std::uint32_t count;       ///< There must be that many.
  std::uint32_t* positions;  ///< With room for `max_lanes` more.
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
  Room room;       ///< For the node's rows once and its words twice.
  Node* children;  ///< The left, then the right.
};

struct Kernels {
  const char* target;

  void (*draw)(DrawSpace& space, const Draw& request);

  /// Sets the candidates' gains and ranks. They should be ordered by their nodes' size.
  void (*score)(ScoreSpace& space, std::span<Candidate> candidates);

  /// Makes the nodes' children, all but their ids. It may write a vector past a room's rows, so
  /// rooms come in the order in which they were taken.
  void (*split)(ScoreSpace& space, const Queries& queries, std::span<Split> splits);
};

/// Those of the best instruction set that this processor has.
Kernels best_kernels();

}  // namespace modalfront::learn
