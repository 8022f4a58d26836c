#include "study/merits.hpp"

#include <array>
#include <cstdlib>

namespace modalfront::study {

std::vector<std::uint64_t> merits_of(const learn::Training& training) {
  const std::span labels = training.labels();
  std::vector<std::uint64_t> merits(training.columns());
  std::vector<std::array<std::int64_t, 2>> at_rank;
  for (std::size_t column = 0; column < merits.size(); ++column) {
    at_rank.assign(labels.size(), {});
    std::visit(
        [&](const auto& ranks) {
          for (std::size_t row = 0; row < labels.size(); ++row) {
            ++at_rank[ranks[column * labels.size() + row]][labels[row]];
          }
        },
        training.ranks());
    std::array<std::int64_t, 2> below{};
    std::int64_t balance = 0;
    for (const auto& here : at_rank) {
      balance += here[1] * below[0] - here[0] * below[1];
      below = {below[0] + here[0], below[1] + here[1]};
    }
    merits[column] = static_cast<std::uint64_t>(std::abs(balance));
  }
  return merits;
}

}  // namespace modalfront::study
