#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "learn/entropy.hpp"
#include "modalfront/core/random.hpp"

namespace modalfront::learn {

/// A training row in a node. From the top: 8 bits of class, 3 for how often the bootstrap drew it,
/// and 21 of row number. A row that was drawn more than seven times is listed again.
using Row = std::uint32_t;
inline constexpr int number_bits = 21;
inline constexpr int weight_bits = 3;
inline constexpr std::uint32_t max_weight = (1U << weight_bits) - 1;

constexpr Row make_row(std::uint32_t label, std::uint32_t weight, std::uint32_t number) {
  return (((label << weight_bits) | weight) << number_bits) | number;
}
constexpr std::uint32_t label_of(Row row) { return row >> (number_bits + weight_bits); }
constexpr std::uint32_t weight_of(Row row) { return (row >> number_bits) & max_weight; }

/// Where a Rank can count all rows, the number is one narrow load.
template <class Rank>
std::size_t number_of(const Row& row) {
  static_assert(std::endian::native == std::endian::little);
  Rank number = 0;
  std::memcpy(&number, &row, sizeof number);
  return number & ((1U << number_bits) - 1);
}

/// Rows are read at least this many at a time, and at most `max_lanes`. So their storage has that
/// much slack, and holds nothing but valid rows.
inline constexpr std::uint32_t row_step = 4;
inline constexpr std::size_t max_lanes = 16;

/// The queries from 64 * index on that are in a node; at least one is.
struct QueryWord {
  std::uint64_t bits;
  std::uint32_t index;
};

struct alignas(sizeof(QueryWord)) Node {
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

/// Where nodes, and their rows and queries, are to be written.
struct Room {
  Node* nodes;
  Row* rows;
  QueryWord* words;
};

/// Stands for the gain of a split whose sides are both pure. No later draw can beat it.
inline constexpr Information perfect_gain = Information{1} << 63U;

/// A column that a node drew, and its best split.
struct Candidate {
  const Node* node;
  Information gain;
  std::uint32_t rank;  ///< The highest that goes left. Meaningless without a gain.
  std::uint32_t column;
  std::uint32_t draw;  ///< The chooser's number for it.
};

/// Values below it go left. Between neighbouring doubles, or above minus infinity, there is no
/// midpoint.
inline double threshold_between(double low, double high) {
  const double middle = low / 2 + high / 2;
  return middle > low ? middle : high;
}

/// The split that won in a node.
struct Choice {
  bool gains;              ///< If not, no column can split the node.
  std::uint32_t position;  ///< In the node's order of columns.
  std::uint32_t column;
  std::uint32_t rank;
};

}  // namespace modalfront::learn
