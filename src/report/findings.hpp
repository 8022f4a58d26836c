#pragma once

#include <string>
#include <vector>

#include "report/analysis.hpp"

namespace modalfront::report {

/// What the results say, in a few plain sentences. They rest on the permutation test and on plain
/// test errors; never on a score, nor on the Wilcoxon tests over repetitions.
std::vector<std::string> findings(const Analysis& analysis);

/// How to read `overview_table`.
std::string overview_legend(const Analysis& analysis);

}  // namespace modalfront::report
