#pragma once

#include <span>

#include "data/sheet.hpp"

namespace modalfront::data {

/// Fills the data set's values, columns and groups, and adds the sheets to the schema. Each sheet's
/// columns are freed as they are copied, so that the data is in memory once.
void encode(std::span<Sheet> sheets, const Files& files, Dataset& dataset, Schema& schema,
            std::vector<std::string>& notes);

}  // namespace modalfront::data
