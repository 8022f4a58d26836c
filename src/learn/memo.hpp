// What a forest remembers from one subset to the next.
//
// A remembered node has an id. Its candidates' scores lie side by side, by their position in its
// order, in one table that all nodes share; a newer score simply replaces an older one. A split's
// children are remembered when it wins for the second time, because most subsets are tried once and
// dropped. When the nodes fill their room, everything is forgotten between two forests.
#pragma once

#include <vector>

#include "learn/arena.hpp"

namespace modalfront::learn {

class Memo {
 public:
  static constexpr unsigned id_bits = 21;

  struct Entry {
    static constexpr std::uint32_t never_won = 0;
    static constexpr std::uint32_t won_once = 1;

    Information gain;
    std::uint64_t owner : id_bits;  ///< With the entry's place, this also implies the position.
    std::uint64_t rank : 22;
    std::uint64_t children : id_bits;  ///< The left one's id, or one of the two values above.
  };

  /// For about `bytes` of memory, and positions below `positions`.
  Memo(std::size_t bytes, std::size_t positions);

  /// Where a candidate's score is, if the entry's owner is the node.
  Entry& entry(std::uint32_t id, std::uint32_t position) {
    return entries_[(((id * golden_gamma) >> 40U) + position) & entry_mask_];
  }

  Node* node(std::uint32_t id) { return &nodes_[id]; }

  /// Makes `count` nodes with their ids set, and finds room for them. Null if there is none.
  Node* add(std::uint32_t count, std::size_t rows, std::size_t words, Room& room) {
    if (node_count_ + count > node_capacity_ || !arena_.has_room(rows, words)) {
      is_full_ = true;
      return nullptr;
    }
    room = arena_.take(rows, words);
    for (std::uint32_t i = 0; i < count; ++i, ++node_count_) nodes_[node_count_].id = node_count_;
    return node(node_count_ - count);
  }

  /// Says whether it did forget.
  bool forget_if_full();

 private:
  static constexpr std::uint32_t first_id = 2;

  std::size_t entry_mask_;
  Zeroed<Entry> entries_;
  std::size_t node_capacity_;
  Zeroed<Node> nodes_;
  std::uint32_t node_count_ = first_id;
  Arena arena_;
  bool is_full_ = false;
};

}  // namespace modalfront::learn
