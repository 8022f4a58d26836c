#include <algorithm>

#include "learn/kernels.hpp"
#include "learn/order.hpp"

namespace modalfront::learn {

DrawSpace::DrawSpace(std::size_t columns, Seed forest)
    : ring(columns, forest),
      reciprocal_size((1 - 0x1p-21F) / static_cast<float>(ring.size)),
      members(columns + max_lanes),
      is_member(2 * std::size_t{ring.size}),
      early(columns + max_lanes) {}

void DrawSpace::assign(const Bitset& subset) {
  std::fill_n(is_member.begin(), ring.size, 0);
  std::uint32_t* next = members.data();
  subset.for_each([&next, flags = is_member.data(), slot_of = ring.slot_of.data()](auto column) {
    const std::uint32_t slot = slot_of[column];
    *next++ = slot;
    flags[slot] = UINT8_MAX;
  });
  std::copy_n(is_member.begin(), ring.size, is_member.begin() + ring.size);
  std::fill_n(next, max_lanes, ring.size);
  size = static_cast<std::uint32_t>(next - members.data());
  if (size == 0) throw std::invalid_argument("a forest needs at least one column");
  spacing = (ring.size + size - 1) / size;
}

// Sorting pads to a multiple of 16 rows.
LaneArray::LaneArray(std::size_t rows)
    : memory_(hwy::AllocateAligned<std::byte>((rows + 16) * max_lanes * sizeof(std::uint32_t))) {
  if (!memory_) throw std::bad_alloc();
}

ScoreSpace::ScoreSpace(const Training& rows)
    : training(rows),
      k_log_k(k_log_k_table(rows.rows())),
      keys(rows.rows()),
      left(rows.rows()),
      left_positive(rows.rows()),
      heights(rows.rows()),
      stood(rows.rows()),
      records(rows.rows()) {}

}  // namespace modalfront::learn
