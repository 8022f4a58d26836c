// Each exact test counts the arrangements whose rank sum is at most the observed one. Only the
// smaller tail is counted, which bounds the table and keeps tiny p-values accurate.
#include "modalfront/stats/wilcoxon.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "modalfront/stats/ranks.hpp"

namespace modalfront::stats {
namespace {

Tails mirrored(Tails tails) { return {tails.greater, tails.less}; }

/// `counts` has the arrangements for each sum up to the observed one, which is last.
Tails exact_tails(std::span<const double> counts, double arrangements) {
  const double below = std::accumulate(counts.begin(), counts.end() - 1, 0.0);
  return {std::min(1.0, (below + counts.back()) / arrangements), 1 - below / arrangements};
}

/// In doubled ranks, so the continuity correction is 1.
Tails normal_tails(double deviation, double variance) {
  if (variance == 0) return {};
  const double scale = std::sqrt(variance) * std::numbers::sqrt2;
  return {std::erfc(-(deviation + 1) / scale) / 2, std::erfc((deviation - 1) / scale) / 2};
}

/// The tails of the sum of a random subset of the ranks.
Tails exact_signed_rank(std::span<const std::size_t> ranks, std::size_t observed) {
  std::vector<double> counts(observed + 1);
  counts[0] = 1;
  double arrangements = 1;
  for (const std::size_t rank : ranks) {
    for (std::size_t sum = observed; sum >= rank; --sum) counts[sum] += counts[sum - rank];
    arrangements *= 2;
  }
  return exact_tails(counts, arrangements);
}

/// The tails of the sum of `size` of the ranks, drawn at random.
Tails exact_rank_sum(std::vector<std::size_t> ranks, std::size_t size, std::size_t observed) {
  std::ranges::sort(ranks);
  // Row k counts the choices of k ranks by their sum's excess over the least k, which never falls.
  std::size_t width = observed + 1;
  for (std::size_t k = 0; k < size; ++k) width -= ranks[k];
  std::vector<double> counts((size + 1) * width);
  std::vector<std::size_t> used(size + 1);
  counts[0] = 1;
  used[0] = 1;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const std::size_t later = ranks.size() - i - 1;
    for (std::size_t k = std::min(i + 1, size); k > 0 && k + later >= size; --k) {
      const std::size_t excess = ranks[i] - ranks[k - 1];
      if (excess >= width) continue;
      const std::size_t length = std::min(used[k - 1], width - excess);
      const double* from = &counts[(k - 1) * width];
      double* to = &counts[k * width + excess];
      for (std::size_t j = 0; j < length; ++j) to[j] += from[j];
      used[k] = std::max(used[k], excess + length);
    }
  }
  double arrangements = 1;
  for (std::size_t k = 1; k <= size; ++k) {
    arrangements =
        arrangements * static_cast<double>(ranks.size() - size + k) / static_cast<double>(k);
  }
  return exact_tails(std::span(counts).last(width), arrangements);
}

}  // namespace

Tails signed_rank(std::span<const double> differences) {
  std::vector<double> kept;
  std::vector<double> sizes;
  for (const double difference : differences) {
    if (difference == 0) continue;
    kept.push_back(difference);
    sizes.push_back(std::abs(difference));
  }
  const auto ranks = doubled_ranks(sizes);
  std::size_t above = 0;
  std::size_t below = 0;
  double variance = 0;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    (kept[i] > 0 ? above : below) += ranks[i];
    variance += static_cast<double>(ranks[i] * ranks[i]) / 4;
  }
  if (ranks.size() > exact_signed_rank_limit) {
    return normal_tails((static_cast<double>(above) - static_cast<double>(below)) / 2, variance);
  }
  return above <= below ? exact_signed_rank(ranks, above)
                        : mirrored(exact_signed_rank(ranks, below));
}

Tails rank_sum(std::span<const double> first, std::span<const double> second) {
  if (first.empty() || second.empty()) return {};
  std::vector<double> values(first.begin(), first.end());
  values.insert(values.end(), second.begin(), second.end());
  const auto ranks = doubled_ranks(values);
  const std::size_t n = ranks.size();
  std::size_t sum = 0;
  for (std::size_t i = 0; i < first.size(); ++i) sum += ranks[i];
  const std::size_t expected = first.size() * (n + 1);
  if (n <= exact_rank_sum_limit) {
    return sum <= expected ? exact_rank_sum(ranks, first.size(), sum)
                           : mirrored(exact_rank_sum(ranks, second.size(), n * (n + 1) - sum));
  }
  double squares = 0;
  for (const std::size_t rank : ranks) {
    const double deviation = static_cast<double>(rank) - static_cast<double>(n + 1);
    squares += deviation * deviation;
  }
  return normal_tails(static_cast<double>(sum) - static_cast<double>(expected),
                      squares * static_cast<double>(first.size() * second.size()) /
                          static_cast<double>(n * (n - 1)));
}

}  // namespace modalfront::stats
