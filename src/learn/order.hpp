// Each node's random order of all columns.
//
// The order is a keyed bijection from positions to columns on the numbers below 2^bits: five rounds
// of adding a key, multiplying by an odd number and folding the upper half onto the lower. It needs
// no table and runs both ways, so a node can walk along it until it has met K columns of a dense
// subset, or look up the position of each column of a sparse one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "modalfront/core/random.hpp"

namespace modalfront::learn {

/// With fewer than 10 bits, or fewer rounds, some orders are measurably likelier than others.
constexpr int order_bits(std::size_t columns) {
  return std::max(10, static_cast<int>(std::bit_width(columns - 1)));
}

inline constexpr std::size_t order_rounds = 5;
inline constexpr std::array<std::uint32_t, order_rounds> order_multipliers{
    0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x165667b1};

constexpr std::uint32_t order_key(Seed node, std::size_t round) {
  return static_cast<std::uint32_t>(node >> (12 * round));
}

constexpr Seed bootstrap_seed(Seed forest, std::uint32_t tree) { return derive(forest, 0, tree); }
constexpr Seed root_seed(Seed forest, std::uint32_t tree) { return derive(forest, 1, tree); }
/// Side 0 is the left.
constexpr Seed child_seed(Seed node, std::uint64_t side) {
  return mix(node + (side + 1) * golden_gamma);
}

}  // namespace modalfront::learn
