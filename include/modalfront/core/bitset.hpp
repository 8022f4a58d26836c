#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace modalfront {

/// A set of the numbers below `size()`. Number i is bit i % 64 of word i / 64; spare bits are zero.
class Bitset {
 public:
  Bitset() = default;
  explicit Bitset(std::size_t size) : size_(size), words_((size + 63) / 64) {}
  Bitset(std::size_t size, std::span<const std::uint32_t> members);
  static Bitset full(std::size_t size);

  std::size_t size() const { return size_; }
  bool test(std::size_t i) const { return ((words_[i / 64] >> (i % 64)) & 1U) != 0; }
  void set(std::size_t i) { words_[i / 64] |= bit(i); }
  void reset(std::size_t i) { words_[i / 64] &= ~bit(i); }
  void flip(std::size_t i) { words_[i / 64] ^= bit(i); }

  std::size_t count() const;
  /// How many members this shares with a set of the same size.
  std::size_t count_common(const Bitset& other) const;
  /// The members, rising.
  std::vector<std::uint32_t> members() const;

  /// Calls `visit(member)` for each member, rising.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t w = 0; w < words_.size(); ++w) {
      for (std::uint64_t rest = words_[w]; rest != 0; rest &= rest - 1) {
        visit(static_cast<std::uint32_t>(w * 64 + std::countr_zero(rest)));
      }
    }
  }

  std::span<const std::uint64_t> words() const { return words_; }
  std::span<std::uint64_t> words() { return words_; }

  bool operator==(const Bitset&) const = default;

  struct Hash {
    std::size_t operator()(const Bitset& set) const;
  };

  template <class Archive>
  void serialize(Archive& archive) {
    archive(size_, words_);
  }

 private:
  static std::uint64_t bit(std::size_t i) { return std::uint64_t{1} << (i % 64); }

  std::uint64_t size_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace modalfront
