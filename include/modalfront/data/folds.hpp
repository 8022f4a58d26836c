#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/core/random.hpp"
#include "modalfront/data/dataset.hpp"

namespace modalfront::data {

/// Each item's fold, from 0. No block straddles two, and each class is shared out as evenly as the
/// blocks allow. Looks only at `blocks` and `classes`.
std::vector<std::uint32_t> make_folds(const Dataset& dataset, std::uint32_t count, Seed seed);

/// The class's items in each of the data set's folds.
std::vector<std::uint32_t> count_by_fold(const Dataset& dataset, const Class& target);

/// Why the class cannot be studied, if it cannot: some fold has fewer than 3 of its items, or none
/// but its items.
std::optional<std::string> reason_to_skip(const Dataset& dataset, const Class& target);

/// Whether some item has several classes at one level, or no class at all.
bool is_multi_label(const Dataset& dataset);

/// The classes that are the parent of none.
std::vector<const Class*> finest_classes(const Dataset& dataset);

}  // namespace modalfront::data
