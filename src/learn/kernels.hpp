// The forest's inner loops, compiled once for each instruction set and chosen at run time.
#pragma once

#include <hwy/aligned_allocator.h>

#include <span>
#include <vector>

#include "learn/node.hpp"
#include "modalfront/core/bitset.hpp"
#include "modalfront/learn/queries.hpp"
#include "modalfront/learn/training.hpp"

namespace modalfront::learn {

inline constexpr std::size_t max_lanes = 16;

/// The subset that nodes draw from, and room to do so.
struct DrawSpace {
  explicit DrawSpace(std::size_t column_count);
  void assign(const Bitset& subset);

  int bits;
  std::uint32_t size = 0;
  std::vector<std::uint32_t> members;  ///< The first `size` count.
  std::vector<std::uint8_t> is_member;
  std::vector<std::uint32_t> columns;
  std::vector<std::uint32_t> positions;
};

/// What scoring candidates reads, and room to do so. The arrays are rows by lanes.
struct ScoreSpace {
  explicit ScoreSpace(const Training& rows);

  const Training& training;
  std::vector<Information> k_log_k;
  hwy::AlignedFreeUniquePtr<std::uint32_t[]> keys;
  hwy::AlignedFreeUniquePtr<std::uint32_t[]> right;
  hwy::AlignedFreeUniquePtr<std::uint32_t[]> right_positive;
  hwy::AlignedFreeUniquePtr<std::uint32_t[]> contenders;
};

struct Kernels {
  const char* target;

  /// Sets the columns and positions of the first `drawn.size()` members in a node's order.
  void (*draw)(DrawSpace& space, Seed node, std::span<Candidate> drawn);

  /// Sets the gains and ranks of the candidates listed, which should be ordered by their nodes'
  /// size.
  void (*score)(ScoreSpace& space, const Node* nodes, std::span<Candidate* const> listed);

  /// Makes `children[0]` and `children[1]` of a node, all but their ids. The room is for the node's
  /// rows once and its words twice.
  void (*split)(const Training& training, const Queries& queries, const Node& node,
                const Candidate& winner, Room room, Node* children);
};

/// Those of the best instruction set that this processor has.
Kernels best_kernels();

}  // namespace modalfront::learn
