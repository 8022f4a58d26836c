#pragma once

#include <string>

#include "modalfront/study/design.hpp"

namespace modalfront::report {

/// The findings, then each study's class × group table, for a terminal. It says so if the data is
/// generated or tasks are missing, and leaves out every figure that lacks one of its runs.
std::string summary_text(const study::Results& results);

}  // namespace modalfront::report
