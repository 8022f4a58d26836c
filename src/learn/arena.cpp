#include "learn/arena.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace modalfront::learn {
namespace {

/// Blocks this large come straight from the system. The heap would hand back used ones, which must
/// be cleared whole, and would hold on to them when they are freed.
constexpr std::size_t least_mapped = 4 << 20;

}  // namespace

void* allocate_zeros(std::size_t bytes) {
  void* memory = bytes < least_mapped ? std::calloc(bytes, 1)
                                      : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc();
  return memory;
}

void FreeZeros::operator()(void* memory) const {
  if (bytes < least_mapped) {
    std::free(memory);
  } else {
    munmap(memory, bytes);
  }
}

}  // namespace modalfront::learn
