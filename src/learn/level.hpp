#pragma once

#include <bit>
#include <span>
#include <vector>

#include "learn/arena.hpp"

namespace modalfront::learn {

/// The nodes at one depth of a batch of trees, and storage for those that the memo does not hold.
class Level {
 public:
  /// In one tree and level each row is in one node, and each word holds a query.
  Level(std::size_t trees, std::size_t rows, std::size_t queries)
      : arena_(trees * rows, trees * (Arena::node_words * rows + 2 * queries)),
        starts_(size_class(rows) + 2) {}

  /// Room for `count` nodes, with an id of 0.
  Room add(std::size_t count, std::size_t rows, std::size_t words) {
    return arena_.take(count, rows, words);
  }

  /// Takes a node's children, or any other nodes, whether they are its own or not.
  void include(const Node* first, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) nodes_.push_back(first + i);
  }

  /// Once the nodes are made: drops those that no query enters, and parts pure from mixed.
  void arrange();
  /// But for those of class 0.
  std::span<const Node* const> pure() const { return pure_; }
  /// By rising size, which fills lanes evenly and makes loops' lengths easy to predict.
  std::span<const Node* const> mixed() const { return mixed_; }

  void clear() {
    arena_.clear();
    nodes_.clear();
  }

 private:
  /// Rises with the number of rows: by steps of `row_step` at first, then by eighths of an octave.
  static std::size_t size_class(std::size_t rows) {
    const std::size_t steps = (rows - 1) / row_step;
    const std::size_t shift = std::bit_width(steps / 16);
    return 8 * shift + (steps >> shift);
  }

  Arena arena_;
  std::vector<const Node*> nodes_;
  std::vector<const Node*> pure_;
  std::vector<const Node*> mixed_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace modalfront::learn
