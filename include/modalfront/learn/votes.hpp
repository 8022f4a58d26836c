#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "modalfront/core/confusion.hpp"

namespace modalfront::learn {

/// For each query row and class, the class's share of each tree's vote, summed. A classifier that
/// does not give each tree a vote has one in all, and `trees` is then 1.
struct Votes {
  /// One tree's vote. Every number up to 30 divides it, so thirds and fifths add up to exact ties.
  /// A leaf rounds each class's part down, and gives what remains to class 0.
  static constexpr std::uint64_t unit = 2'329'089'562'800;
  static constexpr std::uint64_t part_of(std::uint64_t weight, std::uint64_t all) {
    return unit * weight / all;
  }

  std::size_t rows = 0;
  std::size_t classes = 0;
  std::size_t trees = 0;
  std::vector<std::uint64_t> sums;  ///< One class after another.

  std::uint64_t sum(std::size_t row, std::size_t label) const { return sums[label * rows + row]; }
  double probability(std::size_t row, std::size_t label) const {
    return static_cast<double>(sum(row, label)) / static_cast<double>(trees * unit);
  }
  /// The class with the most votes; of several, the lowest, so a binary tie is negative.
  std::size_t winner(std::size_t row) const;

  bool operator==(const Votes&) const = default;
};

/// Compares the votes between two classes with the rows' true labels; class 1 is positive.
Confusion confusion(const Votes& votes, std::span<const std::uint8_t> labels);

}  // namespace modalfront::learn
