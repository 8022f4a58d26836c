// Wilcoxon tests between the groups of a study.
#pragma once

#include <string_view>
#include <vector>

#include "report/analysis.hpp"

namespace modalfront::report {

/// One-sided: the alternative is that `group`'s value is less than `other`'s.
struct Comparison {
  std::string_view group;
  std::string_view other;
  std::size_t pairs = 0;  ///< 0 while either group lacks a run.
  double p = unknown;
  double p_holm = unknown;
  double p_rank_sum = unknown;
};

/// The comparisons that are adjusted together: every group against every other, row by row.
struct Family {
  const StudyResult* study = nullptr;
  const ClassResult* of_class = nullptr;  ///< Null across classes.
  std::string_view measure;               ///< "pure_error" or "score".
  std::vector<Comparison> comparisons;
};

/// Two families for each study and class, with one pair for each split and repetition.
std::vector<Family> compare_runs(const Analysis& analysis);

/// Two families for each study, with one pair for each class.
std::vector<Family> compare_across_classes(const Analysis& analysis);

}  // namespace modalfront::report
