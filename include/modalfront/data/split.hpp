#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "modalfront/core/random.hpp"
#include "modalfront/data/dataset.hpp"

namespace modalfront::data {

/// Items with their side in a binary problem.
struct Sample {
  std::vector<std::uint32_t> items;    ///< Rising.
  std::vector<std::uint8_t> positive;  ///< 0 or 1 for each of them.
};

/// The rows that every run of one class and split sees.
struct Split {
  Sample train;  ///< Balanced.
  Sample validation;
  Sample test;
};

/// Split `number`, from 1 to the number of folds, of one class against the rest. It trains on the
/// k - 2 folds from fold `number` on, validates on the next and tests on the last.
Split make_split(const Dataset& dataset, const Class& target, std::uint32_t number, Seed seed);

/// Of these items, which rise, the class's and as many others, drawn as a split's training rows
/// are.
Sample draw_balanced(const Dataset& dataset, const Class& target,
                     std::span<const std::uint32_t> items, Seed seed);

/// What a missing value becomes: the median of the column's values at these items, or 0 if none.
double median_of_present(const double* column, std::span<const std::uint32_t> items);

}  // namespace modalfront::data
