#include <algorithm>
#include <functional>

#include "learn/kernels.hpp"
#include "learn/order.hpp"

namespace modalfront::learn {

DrawSpace::DrawSpace(std::size_t columns, Seed forest)
    : ring(columns, forest),
      reciprocal_size((1 - 0x1p-21F) / static_cast<float>(ring.size)),
      is_member(2 * std::size_t{ring.size}),
      early(columns + max_lanes),
      subset_(columns) {}

void DrawSpace::assign(const Bitset& subset) {
  // In a search, most columns stay in or out from one subset to the next.
  std::ranges::transform(subset_.words(), subset.words(), subset_.words().begin(), std::bit_xor());
  subset_.for_each([flags = is_member.data(), slot_of = ring.slot_of.data()](auto column) {
    flags[slot_of[column]] ^= UINT8_MAX;
  });
  std::copy_n(is_member.begin(), ring.size, is_member.begin() + ring.size);
  subset_ = subset;
  members_.clear();
  size = static_cast<std::uint32_t>(subset.count());
  if (size == 0) throw std::invalid_argument("a forest needs at least one column");
  spacing = (ring.size + size - 1) / size;
}

const std::uint32_t* DrawSpace::members() {
  if (members_.empty()) {
    members_.assign(size + max_lanes, ring.size);
    subset_.for_each([next = members_.data(), slot_of = ring.slot_of.data()](auto column) mutable {
      *next++ = slot_of[column];
    });
  }
  return members_.data();
}

// Sorting pads to a multiple of 16 rows.
LaneArray::LaneArray(std::size_t rows)
    : memory_(hwy::AllocateAligned<std::byte>((rows + 16) * max_lanes * sizeof(std::uint32_t))) {
  if (!memory_) throw std::bad_alloc();
}

ScoreSpace::ScoreSpace(const Training& rows)
    : training(rows),
      k_log_k(k_log_k_table(rows.rows())),
      terms(k_log_k, rows.classes()),
      keys(rows.rows()),
      left(rows.rows()),
      left_positive(rows.rows()),
      heights(rows.rows()),
      stood(rows.rows()),
      records(rows.rows()) {}

}  // namespace modalfront::learn
