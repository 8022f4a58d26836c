#include "modalfront/stats/interval.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "modalfront/core/bitset.hpp"
#include "modalfront/stats/student.hpp"

namespace modalfront::stats {
namespace {

void add_terms(std::vector<double>& sum, const std::vector<double>& terms, double factor) {
  sum.resize(std::max(sum.size(), terms.size()));
  for (std::size_t i = 0; i < terms.size(); ++i) sum[i] += factor * terms[i];
}

double sum_of_squares(const std::vector<double>& terms) {
  double sum = 0;
  for (const double term : terms) sum += term * term;
  return sum;
}

/// What one negative, and one positive, weighs in a balanced error.
std::array<double, 2> item_weights(std::span<const std::uint8_t> positive) {
  const auto positives = static_cast<double>(std::ranges::count(positive, 1));
  return {0.5 / (static_cast<double>(positive.size()) - positives), 0.5 / positives};
}

}  // namespace

Estimate& Estimate::add(const Estimate& other, double factor) {
  value += factor * other.value;
  add_terms(by_block, other.by_block, factor);
  add_terms(by_fold, other.by_fold, factor);
  return *this;
}

Resampling::Resampling(std::span<const std::uint32_t> blocks,
                       std::span<const std::vector<std::uint32_t>> folds)
    : blocks_(blocks),
      folds_(folds),
      block_count_(std::ranges::max(blocks) + 1),
      fold_count_(std::ranges::max(folds.front()) + 1),
      partitions_(std::set(folds.begin(), folds.end()).size()) {}

Estimate Resampling::balanced_error(std::span<const std::uint8_t> positive,
                                    std::span<const std::uint8_t> predicted) const {
  const std::size_t items = positive.size();
  const auto repeats = static_cast<double>(folds_.size());
  const std::array<double, 2> weights = item_weights(positive);
  Estimate error{0, std::vector<double>(block_count_),
                 std::vector<double>(folds_.size() * fold_count_)};
  for (std::size_t repeat = 0; repeat < folds_.size(); ++repeat) {
    const auto said = predicted.subspan(repeat * items, items);
    std::array<std::array<std::uint32_t, 2>, 2> counts{};  // By truth, then by prediction.
    for (std::size_t i = 0; i < items; ++i) ++counts[positive[i]][said[i]];
    std::array<std::array<double, 2>, 2> terms{};
    for (std::size_t side = 0; side < 2; ++side) {
      const double rate =
          counts[side][1 - side] / static_cast<double>(counts[side][0] + counts[side][1]);
      error.value += rate / 2 / repeats;
      terms[side][side] = -rate * weights[side];
      terms[side][1 - side] = (1 - rate) * weights[side];
    }
    for (std::size_t i = 0; i < items; ++i) {
      const double term = terms[positive[i]][said[i]];
      error.by_block[blocks_[i]] += term;
      error.by_fold[repeat * fold_count_ + folds_[repeat][i]] += term;
    }
  }
  for (double& term : error.by_block) term /= repeats;
  return error;
}

Resolution Resampling::resolution(std::span<const std::vector<std::uint8_t>> classes) const {
  const auto count = static_cast<double>(classes.size());
  std::vector<double> weights(block_count_);
  for (const std::vector<std::uint8_t>& positive : classes) {
    const std::array<double, 2> of_side = item_weights(positive);
    for (std::size_t i = 0; i < positive.size(); ++i) {
      weights[blocks_[i]] += of_side[positive[i]] / count;
    }
  }
  const double squares = sum_of_squares(weights);
  double fourths = 0;
  for (const double weight : weights) fourths += weight * weight * weight * weight;
  Resolution resolution{std::max(2.0, squares * squares / fourths), 0};

  for (const std::vector<std::uint8_t>& positive : classes) {
    std::array<Bitset, 2> sides{Bitset(block_count_), Bitset(block_count_)};
    for (std::size_t i = 0; i < positive.size(); ++i) sides[positive[i]].set(blocks_[i]);
    for (const Bitset& side : sides) {
      double sum = 0;
      side.for_each([&](std::uint32_t block) { sum += weights[block]; });
      resolution.step = std::max(resolution.step, sum / static_cast<double>(side.count()));
    }
  }
  return resolution;
}

Interval Resampling::interval(const Estimate& estimate, const Resolution& resolution) const {
  const auto folds = static_cast<double>(fold_count_);
  const auto repeats = static_cast<double>(folds_.size());
  const double block_freedom = resolution.blocks - 1;
  const double fold_freedom = static_cast<double>(partitions_) * (folds - 1);
  const double between_folds =
      sum_of_squares(estimate.by_fold) / repeats * folds * folds / (folds - 1);
  const double of_models = between_folds / (folds - 1);
  const double of_items = sum_of_squares(estimate.by_block) * resolution.blocks / block_freedom;
  const double variance = of_items + of_models;
  double reach = 3 * resolution.step;
  if (variance > 0) {
    // Satterthwaite's degrees of freedom. Folds are made of blocks, so they cannot add to those.
    const double freedom =
        variance * variance /
        (of_items * of_items / block_freedom + of_models * of_models / fold_freedom);
    reach = std::max(reach, t_reach(std::clamp(freedom, 1.0, block_freedom)) * std::sqrt(variance));
  }
  return {estimate.value, estimate.value - reach, estimate.value + reach};
}

}  // namespace modalfront::stats
