// Seeds and random draws that give the same bits everywhere. The standard library's distributions
// and std::shuffle differ between implementations, so nothing in the project uses them.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

namespace modalfront {

using Seed = std::uint64_t;

/// A bijection that spreads every input bit over the output (SplitMix64's finaliser).
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31U);
}

inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15ULL;

/// The seed of one part of a computation: `derive(seed, "forest", class_name, split)`. Derive from
/// names rather than positions in a list, so that adding a class or a study moves no other result.
constexpr Seed derive(Seed seed, std::uint64_t part) {
  return mix(mix(seed + golden_gamma) + part);
}

constexpr Seed derive(Seed seed, std::string_view part) {
  for (const char letter : part) seed = derive(seed, static_cast<unsigned char>(letter));
  return derive(seed, ~std::uint64_t{part.size()});
}

template <class First, class Second, class... Rest>
constexpr Seed derive(Seed seed, const First& first, const Second& second, const Rest&... rest) {
  return derive(derive(seed, first), second, rest...);
}

/// SplitMix64 (Steele, Lea and Flood, 2014), with the draws that the project needs.
class Random {
 public:
  explicit constexpr Random(Seed seed) : state_(seed) {}

  constexpr std::uint64_t next() { return mix(state_ += golden_gamma); }

  /// Uniform on [0, bound), to within bound / 2^64.
  constexpr std::size_t below(std::size_t bound) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::size_t>((Wide{next()} * bound) >> 64U);
  }

  /// Uniform on [0, 1).
  constexpr double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  template <class Range>
  constexpr void shuffle(Range& range) {
    using std::swap;
    for (std::size_t i = std::size(range); i > 1; --i) swap(range[i - 1], range[below(i)]);
  }

  /// Continuing from `Random(state())` gives the same draws as continuing from here.
  constexpr Seed state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace modalfront
