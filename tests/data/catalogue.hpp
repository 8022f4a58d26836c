#pragma once

#include <numeric>

#include "modalfront/data/folds.hpp"

namespace modalfront::data {

/// Adds a class of new items, in blocks of these sizes.
inline void add_class(Dataset& dataset, const std::string& name, const std::string& parent,
                      const std::vector<std::uint32_t>& block_sizes) {
  Class added{name, parent, {}};
  for (const std::uint32_t size : block_sizes) {
    const std::uint32_t block = dataset.blocks.empty() ? 0 : dataset.blocks.back() + 1;
    for (std::uint32_t i = 0; i < size; ++i) {
      added.items.push_back(static_cast<std::uint32_t>(dataset.ids.size()));
      dataset.ids.push_back(std::to_string(dataset.ids.size()));
      dataset.blocks.push_back(block);
    }
  }
  if (!parent.empty()) {
    auto top = std::ranges::find(dataset.classes, parent, &Class::name);
    if (top == dataset.classes.end()) top = dataset.classes.insert(top, {parent, "", {}});
    top->items.insert(top->items.end(), added.items.begin(), added.items.end());
  }
  dataset.classes.push_back(added);
}

inline std::vector<std::uint32_t> singles(std::size_t count) { return std::vector(count, 1U); }

inline void fold(Dataset& dataset, std::uint32_t count = 3, Seed seed = 1) {
  dataset.fold_count = count;
  dataset.folds = make_folds(dataset, count, seed);
}

inline const Class& named(const Dataset& dataset, const std::string& name) {
  return *std::ranges::find(dataset.classes, name, &Class::name);
}

}  // namespace modalfront::data
