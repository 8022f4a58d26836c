#pragma once

#include <span>
#include <vector>

#include "data/sheet.hpp"
#include "modalfront/data/load.hpp"

namespace modalfront::data {

/// The features that count rows or predict the class alone, unless they are allowed. The data set
/// needs only its ids, classes and blocks.
std::vector<Leak> find_leaks(const Dataset& dataset, std::span<const Sheet> sheets);

}  // namespace modalfront::data
