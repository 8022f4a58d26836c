#pragma once

#include <sys/mman.h>

#include <memory>

namespace modalfront::learn {

/// For a large table that is read at random: with small pages, much of that time goes on finding
/// the page.
inline void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge = 2 << 20;
  if (std::align(huge, huge, memory, bytes) != nullptr)
    madvise(memory, bytes / huge * huge, MADV_HUGEPAGE);
#endif
}

}  // namespace modalfront::learn
