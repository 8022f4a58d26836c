// Lists of rows' or columns' numbers.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "modalfront/core/bitset.hpp"
#include "modalfront/core/random.hpp"

namespace modalfront::learn {

/// 0, 1, 2 and so on.
std::vector<std::uint32_t> numbers_below(std::size_t count);
/// At most `most` of those, drawn at random, rising.
std::vector<std::uint32_t> some_below(std::size_t count, std::size_t most, Seed seed);

/// What a list holds at those rows.
template <class List>
auto picked(const List& all, std::span<const std::uint32_t> rows) {
  std::vector<typename List::value_type> some(rows.size());
  std::ranges::transform(rows, some.begin(), [&](std::uint32_t row) { return all[row]; });
  return some;
}

/// The same blocks, numbered from 0 as they first appear.
std::vector<std::uint32_t> renumbered(std::span<const std::uint32_t> blocks);

std::vector<std::vector<std::uint32_t>> rows_by_class(std::span<const std::uint8_t> labels,
                                                      std::size_t classes);

}  // namespace modalfront::learn
