#pragma once

#include <memory>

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

/// Storage for nodes' rows and queries that is handed out in order and taken back all at once.
class Arena {
 public:
  Arena(std::size_t rows, std::size_t words)
      : rows_(allocate_zeroed<Row>(rows + max_lanes)),
        words_(allocate_zeroed<QueryWord>(words)),
        row_capacity_(rows),
        word_capacity_(words) {}

  bool has_room(std::size_t rows, std::size_t words) const {
    return rows_used_ + rows <= row_capacity_ && words_used_ + words <= word_capacity_;
  }

  Room take(std::size_t rows, std::size_t words) {
    const Room room{rows_.get() + rows_used_, words_.get() + words_used_};
    rows_used_ += rows;
    words_used_ += words;
    return room;
  }

  void clear() { rows_used_ = words_used_ = 0; }

 private:
  Zeroed<Row> rows_;
  Zeroed<QueryWord> words_;
  std::size_t row_capacity_;
  std::size_t word_capacity_;
  std::size_t rows_used_ = 0;
  std::size_t words_used_ = 0;
};

}  // namespace modalfront::learn
