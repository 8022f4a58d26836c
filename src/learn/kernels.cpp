#include "learn/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "learn/order.hpp"

// The sorting networks keep vectors in arrays, which those of unknown size cannot be in.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels.cpp"
#include <hwy/cache_control.h>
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

template <class Key>
using KeyTag = hn::CappedTag<Key, max_lanes>;
template <class Key>
using KeyVector = hn::Vec<KeyTag<Key>>;
template <class Key>
constexpr std::size_t key_lanes = hn::MaxLanes(KeyTag<Key>());

constexpr hn::RebindToFloat<Tag> real;

HWY_INLINE auto to_float(Vector counts) {
  return hn::ConvertTo(real, hn::BitCast(hn::RebindToSigned<Tag>(), counts));
}

/// std::visit would call through a table, into code for the baseline instruction set.
template <class Use>
HWY_INLINE auto with_ranks(const Training& training, Use use) {
  if (const auto* bytes = std::get_if<0>(&training.ranks())) return use(bytes->data());
  if (const auto* shorts = std::get_if<1>(&training.ranks())) return use(shorts->data());
  return use(std::get_if<2>(&training.ranks())->data());
}

/// Asks for the start of a column's ranks, which is all of them if they are bytes.
HWY_INLINE void prefetch_ranks(const Training& training, std::size_t column) {
  if (const auto* bytes = std::get_if<0>(&training.ranks())) {
    const std::uint8_t* first = bytes->data() + column * training.rows();
    for (std::size_t at = 0; at < training.rows(); at += 64) hwy::Prefetch(first + at);
    hwy::Prefetch(first + training.rows() - 1);
  }
}

// These have no guards, since each instruction set needs its own copy.
// clang-format off
#include "learn/compress-inl.hpp"
#include "learn/draw-inl.hpp"
#include "learn/sort-inl.hpp"
#include "learn/keys-inl.hpp"
#include "learn/hull-inl.hpp"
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
