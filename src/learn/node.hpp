#pragma once

#include <cstdint>
#include <span>

#include "learn/entropy.hpp"
#include "modalfront/core/random.hpp"

namespace modalfront::learn {

/// A training row in a node. From the top: 21 bits of row number, 8 of class, and 3 for how often
/// the bootstrap drew it; a row drawn more than seven times is listed again. With its rank in some
/// column in place of the number, it is the key that is sorted.
using Row = std::uint32_t;
inline constexpr int number_shift = 11;
inline constexpr int label_shift = 3;
inline constexpr Row weight_mask = (1U << label_shift) - 1;
inline constexpr Row payload_mask = (1U << number_shift) - 1;

constexpr std::uint32_t weight_of(Row row) { return row & weight_mask; }
constexpr std::uint32_t label_of(Row row) { return (row & payload_mask) >> label_shift; }
constexpr std::uint32_t number_of(Row row) { return row >> number_shift; }

/// Rows are read this many at a time, so storage for them has that much slack, holding valid rows.
inline constexpr std::uint32_t row_step = 4;

/// The queries from 64 * index on that are in a node; at least one is.
struct QueryWord {
  std::uint64_t bits;
  std::uint32_t index;
};

struct Node {
  static constexpr std::int16_t mixed = -1;

  Seed seed;
  const Row* rows;
  const QueryWord* words;
  std::uint32_t row_count;
  std::uint32_t word_count;
  std::uint32_t id;  ///< In the memo, or 0 if it is not there.
  std::uint16_t tree;
  std::int16_t label;  ///< The class of all its rows, or `mixed`.

  std::span<const Row> row_span() const { return {rows, row_count}; }
  std::span<const QueryWord> word_span() const { return {words, word_count}; }
};

inline std::int16_t common_label(std::span<const Row> rows) {
  const std::uint32_t label = label_of(rows[0]);
  for (const Row row : rows) {
    if (label_of(row) != label) return Node::mixed;
  }
  return static_cast<std::int16_t>(label);
}

/// Where a node's rows and queries are to be written.
struct Room {
  Row* rows;
  QueryWord* words;
};

/// A column that a node drew, and its best split.
struct Candidate {
  Information gain;
  std::uint32_t rank;  ///< The highest that goes left. Meaningless without a gain.
  std::uint32_t column;
  std::uint32_t position;  ///< In the node's order of columns.
  std::uint32_t node;      ///< In the level.
};

}  // namespace modalfront::learn
