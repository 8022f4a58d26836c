#pragma once

#include <unordered_map>

#include "modalfront/study/problem.hpp"

namespace modalfront::study {

/// The fitness of a search: how a subset's forest does on a problem's validation rows.
class Validator {
 public:
  /// The most that it takes for remembering nodes and subsets.
  static constexpr std::size_t reuse_bytes = 32 << 20;
  static constexpr std::size_t known_bytes = 4 << 20;

  /// The problem must outlive it.
  Validator(const Problem& problem, learn::ForestOptions options);

  Confusion operator()(const Bitset& subset);

 private:
  const Problem& problem_;
  learn::Forest forest_;
  /// Among few columns, a search meets most subsets many times.
  std::unordered_map<Bitset, Confusion, Bitset::Hash> known_;
};

}  // namespace modalfront::study
