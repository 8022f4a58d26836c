#include "learn/kernels.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "learn/order.hpp"

// The sorting networks keep vectors in arrays, which those of unknown size cannot be in.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace modalfront::learn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint32_t, max_lanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

// These have no guards, since each instruction set needs its own copy.
// clang-format off
#include "learn/draw-inl.hpp"
#include "learn/sort-inl.hpp"
#include "learn/score-inl.hpp"
#include "learn/split-inl.hpp"
// clang-format on

}  // namespace

void get_kernels(Kernels* kernels) { *kernels = {hwy::TargetName(HWY_TARGET), draw, score, split}; }

}  // namespace modalfront::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace modalfront::learn {

HWY_EXPORT(get_kernels);

Kernels best_kernels() {
  Kernels kernels{};
  HWY_DYNAMIC_DISPATCH(get_kernels)(&kernels);
  return kernels;
}

}  // namespace modalfront::learn
#endif
