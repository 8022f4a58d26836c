#include <algorithm>

#include "learn/kernels.hpp"
#include "learn/order.hpp"

namespace modalfront::learn {
namespace {

hwy::AlignedFreeUniquePtr<std::uint32_t[]> lanes_for(std::size_t rows) {
  // Sorting pads to a multiple of 16 rows, and scoring looks two ahead.
  auto memory = hwy::AllocateAligned<std::uint32_t>((rows + 18) * max_lanes);
  if (!memory) throw std::bad_alloc();
  return memory;
}

}  // namespace

DrawSpace::DrawSpace(std::size_t column_count)
    : bits(order_bits(column_count)),
      members(column_count + max_lanes),
      is_member(std::size_t{1} << bits),
      columns(is_member.size() + max_lanes),
      positions(is_member.size() + max_lanes) {}

void DrawSpace::assign(const Bitset& subset) {
  std::ranges::fill(is_member, 0);
  std::uint32_t* next = members.data();
  subset.for_each([&next, flags = is_member.data()](std::uint32_t column) {
    *next++ = column;
    flags[column] = 1;
  });
  size = static_cast<std::uint32_t>(next - members.data());
}

ScoreSpace::ScoreSpace(const Training& rows)
    : training(rows),
      k_log_k(k_log_k_table(rows.rows())),
      keys(lanes_for(rows.rows())),
      right(lanes_for(rows.rows())),
      right_positive(lanes_for(rows.rows())),
      contenders(lanes_for(rows.rows())) {}

}  // namespace modalfront::learn
