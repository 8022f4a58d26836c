#pragma once

#include <memory>

#include "learn/huge_pages.hpp"
#include "learn/node.hpp"

namespace modalfront::learn {

/// Zeros whose pages cost neither time nor memory until they are touched.
void* allocate_zeros(std::size_t bytes);

struct FreeZeros {
  std::size_t bytes;
  void operator()(void* memory) const;
};

template <class T>
using Zeroed = std::unique_ptr<T[], FreeZeros>;

template <class T>
Zeroed<T> allocate_zeroed(std::size_t count) {
  const std::size_t bytes = (count + 1) * sizeof(T);
  return {static_cast<T*>(allocate_zeros(bytes)), {bytes}};
}

/// Storage for nodes, their rows and their queries that is handed out in order and taken back all
/// at once. Queries lie right behind their nodes, so that fetching one brings the other.
class Arena {
 public:
  /// A node takes the room of so many words.
  static constexpr std::size_t node_words = sizeof(Node) / sizeof(QueryWord);
  static_assert(sizeof(Node) % sizeof(QueryWord) == 0);

  /// `words` is for the nodes as well. The first `skipped` stay unused.
  Arena(std::size_t rows, std::size_t words, std::size_t skipped = 0)
      : rows_(allocate_zeroed<Row>(rows + max_lanes)),
        words_(allocate_zeroed<std::byte>(words * sizeof(QueryWord))),
        row_capacity_(rows),
        word_capacity_(words),
        words_used_(skipped) {}

  bool has_room(std::size_t nodes, std::size_t rows, std::size_t words) const {
    return rows_used_ + rows <= row_capacity_ &&
           words_used_ + nodes * node_words + words <= word_capacity_;
  }

  /// The place, in words, of the next node that is taken.
  std::size_t next_place() const { return words_used_; }
  Node* node_at(std::size_t place) const {
    return reinterpret_cast<Node*>(words_.get() + place * sizeof(QueryWord));
  }

  /// The nodes' ids are 0, and the rest of them is not set.
  Room take(std::size_t nodes, std::size_t rows, std::size_t words) {
    Node* first = node_at(words_used_);
    for (std::size_t i = 0; i < nodes; ++i) first[i].id = 0;
    const Room room{first, rows_.get() + rows_used_, reinterpret_cast<QueryWord*>(first + nodes)};
    rows_used_ += rows;
    words_used_ += nodes * node_words + words;
    return room;
  }

  /// For one that is large, and read at random.
  void prefer_huge_pages() const {
    learn::prefer_huge_pages(words_.get(), word_capacity_ * sizeof(QueryWord));
    learn::prefer_huge_pages(rows_.get(), row_capacity_ * sizeof(Row));
  }

  void clear(std::size_t skipped = 0) {
    rows_used_ = 0;
    words_used_ = skipped;
  }

 private:
  Zeroed<Row> rows_;
  Zeroed<std::byte> words_;
  std::size_t row_capacity_;
  std::size_t word_capacity_;
  std::size_t rows_used_ = 0;
  std::size_t words_used_;
};

}  // namespace modalfront::learn
