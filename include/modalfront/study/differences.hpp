#pragma once

#include <span>
#include <string>

#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// A line for each key that the two give other values, or that is under "data." and only in one.
std::string list_differences(std::span<const Setting> first, const std::string& first_name,
                             std::span<const Setting> second, const std::string& second_name);

}  // namespace modalfront::study
