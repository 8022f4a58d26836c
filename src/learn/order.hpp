// Each node's random order of all columns.
//
// The forest scatters the columns at random over a ring of p slots, where p is prime. A node starts
// at a random slot and goes round in random strides, which visits every slot once. The scattering
// makes every order of the columns equally likely in each node, and the strides make nodes differ.
// The order needs no memory and runs both ways: a node can walk until it has met K columns of a
// dense subset, or compute the position of each column of a sparse one.
#pragma once

#include <cstdint>
#include <vector>

#include "modalfront/core/random.hpp"

namespace modalfront::learn {

struct Ring {
  Ring(std::size_t columns, Seed forest);

  /// A prime; over 500, so that even among few columns nodes have many orders to choose from.
  std::uint32_t size;
  std::uint64_t slot_angle;              ///< 2^64 / size, rounded up.
  std::vector<std::uint32_t> column_in;  ///< For each slot; past the last column if it is empty.
  std::vector<std::uint32_t> slot_of;
  std::vector<std::uint32_t> inverse_of;  ///< For each stride, modulo the size.

  std::uint32_t start(Seed node) const { return ((node >> 32U) * size) >> 32U; }
  std::uint32_t stride(Seed node) const { return 1 + (((node & UINT32_MAX) * (size - 1)) >> 32U); }
};

/// One node's way round the ring.
class Order {
 public:
  Order() = default;
  Order(const Ring& ring, Seed node)
      : size_(ring.size),
        start_(ring.start(node) * ring.slot_angle),
        stride_(ring.stride(node) * ring.slot_angle) {}

  /// Slots are reckoned as angles, with a full turn as 2^64, so that no division is needed (Lemire,
  /// Kaser and Kurz, 2019). That is exact while the cube of the ring's size is below 2^63.
  std::uint64_t angle_at(std::uint64_t position) const { return start_ + position * stride_; }
  std::uint64_t stride_angle() const { return stride_; }
  std::size_t slot_of(std::uint64_t angle) const {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::size_t>((Wide{angle} * size_) >> 64U);
  }

  /// (start + position * stride) % size.
  std::size_t slot_at(std::uint64_t position) const { return slot_of(angle_at(position)); }

 private:
  std::uint64_t size_ = 0;
  std::uint64_t start_ = 0;
  std::uint64_t stride_ = 0;
};

constexpr Seed bootstrap_seed(Seed forest, std::uint32_t tree) { return derive(forest, 0, tree); }
constexpr Seed root_seed(Seed forest, std::uint32_t tree) { return derive(forest, 1, tree); }
/// Side 0 is the left.
constexpr Seed child_seed(Seed node, std::uint64_t side) {
  return mix(node + (side + 1) * golden_gamma);
}

}  // namespace modalfront::learn
