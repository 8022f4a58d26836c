// Weights for a vote among binary classifiers: Breiman's stacked regression (1996).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace modalfront::stats {

/// For each row, a classifier's probability of the positive class, less a half.
using Leanings = std::vector<double>;

/// The least-squares weights, none of them negative, from leanings on rows that the classifiers did
/// not learn from. O(rows × classifiers²).
std::vector<double> stacking_weights(std::span<const Leanings> classifiers,
                                     std::span<const std::uint8_t> positive);

}  // namespace modalfront::stats
