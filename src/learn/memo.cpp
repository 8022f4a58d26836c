#include "learn/memo.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>

namespace modalfront::learn {

namespace {

/// The table is read at random, and with small pages much of that time goes on finding the page.
void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge = 2 << 20;
  if (std::align(huge, huge, memory, bytes) != nullptr)
    madvise(memory, bytes / huge * huge, MADV_HUGEPAGE);
#endif
}

}  // namespace

Memo::Memo(std::size_t bytes, std::size_t positions)
    : start_mask_(std::bit_floor(bytes / 2 / sizeof(Entry) + 1) - 1),
      entry_count_(start_mask_ + positions),
      entries_(allocate_zeroed<Entry>(entry_count_)),
      node_capacity_(std::min(bytes / 12 / sizeof(Node), std::size_t{1} << id_bits)),
      nodes_(allocate_zeroed<Node>(node_capacity_)),
      arena_(bytes / 6 / sizeof(Row), bytes / 4 / sizeof(QueryWord)) {
  prefer_huge_pages(entries_.get(), entry_count_ * sizeof(Entry));
}

bool Memo::forget_if_full() {
  if (!is_full_) return false;
  std::fill_n(entries_.get(), entry_count_, Entry{});
  node_count_ = first_id;
  arena_.clear();
  is_full_ = false;
  return true;
}

}  // namespace modalfront::learn
