#pragma once

#include "modalfront/study/estimate.hpp"

namespace modalfront::study {

/// Fills in the seconds of the combination and verdict tasks, and raises the memory to their need.
/// All the tasks of one level or class get the same figure, which keeps a fold's tasks together.
void estimate_predictions(const Plan& plan, std::span<const Task> tasks, Estimate& estimate);

/// How a forest's time grows with its rows.
double work_of(std::size_t rows);

}  // namespace modalfront::study
