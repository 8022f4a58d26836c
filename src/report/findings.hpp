#pragma once

#include <string>
#include <vector>

#include "report/analysis.hpp"

namespace modalfront::report {

/// What the results say, in a few plain sentences, verdicts first. The rest stand on the
/// permutation test and on plain test errors; never on a score, nor on the Wilcoxon tests over
/// repetitions.
std::vector<std::string> findings(const Analysis& analysis);

/// The part of those that comes from combinations studies.
std::vector<std::string> verdict_findings(const Analysis& analysis);

/// How to read a study's verdicts.
std::string verdict_legend(const CombinationsResult& result);

/// How to read `overview_table`.
std::string overview_legend(const Analysis& analysis);

}  // namespace modalfront::report
