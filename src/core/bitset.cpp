#include "modalfront/core/bitset.hpp"

#include "modalfront/core/random.hpp"

namespace modalfront {

Bitset::Bitset(std::size_t size, std::span<const std::uint32_t> members) : Bitset(size) {
  for (const std::uint32_t member : members) set(member);
}

Bitset Bitset::full(std::size_t size) {
  Bitset all(size);
  for (std::size_t i = 0; i < size; ++i) all.set(i);
  return all;
}

std::size_t Bitset::count() const { return count_common(*this); }

std::size_t Bitset::count_common(const Bitset& other) const {
  std::size_t total = 0;
  for (std::size_t w = 0; w < words_.size(); ++w) {
    total += std::popcount(words_[w] & other.words_[w]);
  }
  return total;
}

std::vector<std::uint32_t> Bitset::members() const {
  std::vector<std::uint32_t> list;
  list.reserve(count());
  for_each([&](std::uint32_t member) { list.push_back(member); });
  return list;
}

std::size_t Bitset::Hash::operator()(const Bitset& set) const {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : set.words_) hash = mix(hash + word);
  return hash;
}

}  // namespace modalfront
