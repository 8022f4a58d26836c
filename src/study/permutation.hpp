#pragma once

#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// How one forest on all of a task's group does on the test fold: on the real group for number 0,
/// otherwise on that shuffle of it.
Confusion test_permutation(const Plan& plan, const Task& task, std::uint32_t number);

}  // namespace modalfront::study
