#include "learn/memo.hpp"

#include <algorithm>
#include <bit>

#include "learn/huge_pages.hpp"

namespace modalfront::learn {

Memo::Memo(std::size_t bytes, std::size_t positions)
    : start_mask_(std::bit_floor(bytes / 2 / sizeof(Entry) + 1) - 1),
      entry_count_(start_mask_ + positions),
      entries_(allocate_zeroed<Entry>(entry_count_)),
      arena_(bytes / 6 / sizeof(Row),
             std::min(bytes / 3 / sizeof(QueryWord), std::size_t{1} << id_bits), first_id) {
  prefer_huge_pages(entries_.get(), entry_count_ * sizeof(Entry));
  arena_.prefer_huge_pages();
}

bool Memo::forget_if_full() {
  if (!is_full_) return false;
  std::fill_n(entries_.get(), entry_count_, Entry{});
  arena_.clear(first_id);
  is_full_ = false;
  return true;
}

}  // namespace modalfront::learn
