#include "learn/dense.hpp"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <new>
#include <numbers>

// Vectors are kept in arrays, which those of unknown size cannot be in.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/dense.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace modalfront::learn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int32_t, panel / 2> whole;
constexpr hn::CappedTag<std::uint32_t, panel / 2> natural;
constexpr hn::CappedTag<float, panel / 2> real;
constexpr std::size_t lanes = hn::MaxLanes(whole);

/// Products are summed for two vectors of so many rows at once, which fills the registers.
constexpr std::size_t band = 4;

// These have no guards, since each instruction set needs its own copy.
// clang-format off
#include "learn/compress-inl.hpp"
#include "learn/distances-inl.hpp"
#include "learn/floats-inl.hpp"
// clang-format on

}  // namespace

void get_dense(const Dense** dense) {
  static constexpr Dense loops{differences,  distances, neighbours,   moments,  to_steps,
                               take_squares, multiply,  add_scaled,   add_rows, convolve,
                               rotate,       adam,      exponentiate, take_logs};
  *dense = &loops;
}

}  // namespace modalfront::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace modalfront::learn {

HWY_EXPORT(get_dense);

const Dense& best_dense() {
  const Dense* dense = nullptr;
  HWY_DYNAMIC_DISPATCH(get_dense)(&dense);
  return *dense;
}

}  // namespace modalfront::learn
#endif
