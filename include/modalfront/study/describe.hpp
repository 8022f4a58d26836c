// What `modalfront check` prints.
#pragma once

#include <string>

#include "modalfront/study/design.hpp"
#include "modalfront/study/estimate.hpp"

namespace modalfront::study {

/// Items, classes by fold, groups, what was done to the data, studies and the count of tasks.
std::string describe_design(const Design& design);

/// Core-hours and memory for an estimate of all of a design's tasks, and what a job should ask for.
std::string describe_cost(std::span<const Task> tasks, const Estimate& estimate);

}  // namespace modalfront::study
