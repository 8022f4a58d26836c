#include "learn/rows.hpp"

#include <map>
#include <numeric>

namespace modalfront::learn {

std::vector<std::uint32_t> numbers_below(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

std::vector<std::uint32_t> some_below(std::size_t count, std::size_t most, Seed seed) {
  std::vector<std::uint32_t> numbers = numbers_below(count);
  if (count > most) {
    Random(seed).shuffle(numbers);
    numbers.resize(most);
    std::ranges::sort(numbers);
  }
  return numbers;
}

std::vector<std::uint32_t> renumbered(std::span<const std::uint32_t> blocks) {
  std::vector<std::uint32_t> result(blocks.size());
  std::map<std::uint32_t, std::uint32_t> numbers;
  std::ranges::transform(blocks, result.begin(), [&](std::uint32_t block) {
    return numbers.try_emplace(block, numbers.size()).first->second;
  });
  return result;
}

std::vector<std::vector<std::uint32_t>> rows_by_class(std::span<const std::uint8_t> labels,
                                                      std::size_t classes) {
  std::vector<std::vector<std::uint32_t>> rows(classes);
  for (std::uint32_t row = 0; row < labels.size(); ++row) rows[labels[row]].push_back(row);
  return rows;
}

}  // namespace modalfront::learn
