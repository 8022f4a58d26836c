#include "modalfront/learn/votes.hpp"

namespace modalfront::learn {

std::size_t Votes::winner(std::size_t row) const {
  std::size_t best = 0;
  for (std::size_t label = 1; label < classes; ++label) {
    if (sum(row, label) > sum(row, best)) best = label;
  }
  return best;
}

Confusion confusion(const Votes& votes, std::span<const std::uint8_t> labels) {
  std::uint32_t positives = 0;
  std::uint32_t predicted = 0;
  std::uint32_t both = 0;
  for (std::size_t row = 0; row < votes.rows; ++row) {
    const std::uint32_t says_positive = votes.sum(row, 1) > votes.sum(row, 0) ? 1 : 0;
    positives += labels[row];
    predicted += says_positive;
    both += says_positive & labels[row];
  }
  return {positives, static_cast<std::uint32_t>(votes.rows) - positives, positives - both,
          predicted - both};
}

}  // namespace modalfront::learn
