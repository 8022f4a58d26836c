// What a forest remembers from one subset to the next.
//
// A remembered node has an id, its place. Its candidates' scores lie side by side, by their
// position in its order, in one table that all nodes share; a newer score replaces an older one,
// unless that leads to children. A split's children are remembered when it wins for the second
// time, because most subsets are tried once and dropped. When the nodes fill their room, everything
// is forgotten between two forests.
#pragma once

#include "learn/arena.hpp"

namespace modalfront::learn {

class Memo {
 public:
  static constexpr unsigned id_bits = 21;

  static constexpr std::uint32_t won_once = 1;

  struct Details {
    std::uint64_t owner : id_bits;  ///< With the entry's place, this also implies the position.
    std::uint64_t rank : 22;
    std::uint64_t children : id_bits;  ///< The left one's id, or 0, or `won_once`.
  };

  struct Entry {
    Information gain;
    Details details;
  };

  /// For about `bytes` of memory, and positions below `positions`. Ids run out at 96 MiB, past
  /// which no more nodes are kept.
  Memo(std::size_t bytes, std::size_t positions);

  /// A node's scores by position. Each counts only if its owner is the node.
  Entry* entries(std::uint32_t id) { return &entries_[((id * golden_gamma) >> 40U) & start_mask_]; }

  Node* node(std::uint32_t id) const { return arena_.node_at(id); }

  /// Room for `count` nodes, with their ids set. Its nodes are null if there is none.
  Room add(std::size_t count, std::size_t rows, std::size_t words) {
    if (!arena_.has_room(count, rows, words)) {
      is_full_ = true;
      return {};
    }
    const std::size_t first = arena_.next_place();
    const Room room = arena_.take(count, rows, words);
    for (std::size_t i = 0; i < count; ++i) {
      room.nodes[i].id = static_cast<std::uint32_t>(first + i * Arena::node_words);
    }
    return room;
  }

  /// Says whether it did forget.
  bool forget_if_full();

 private:
  static constexpr std::uint32_t first_id = 2;

  std::size_t start_mask_;
  std::size_t entry_count_;
  Zeroed<Entry> entries_;
  Arena arena_;
  bool is_full_ = false;
};

}  // namespace modalfront::learn
