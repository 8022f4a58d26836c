// The figures of importance and redundancy studies, each as an SVG document; empty while a run that
// it needs is missing.
#pragma once

#include <string>

#include "modalfront/report/table.hpp"
#include "report/analysis.hpp"

namespace modalfront::report {

/// A figure as tables show it, for labels and tips.
inline std::string rounded(double figure, int decimals = 3) {
  return display(Number{figure, decimals});
}

// Of a study.
std::string error_map(const Analysis& analysis, const StudyResult& study);
std::string score_map(const Analysis& analysis, const StudyResult& study);
std::string shares_figure(const Analysis& analysis, const StudyResult& study);
std::string gap_figure(const Analysis& analysis, const StudyResult& study);

// Of a class.
std::string floor_figure(const Analysis& analysis, const StudyResult& study,
                         const ClassResult& of_class);
std::string wilcoxon_map(const Analysis& analysis, const Family& family);

// Of a class and group.
std::string picks_figure(const Analysis& analysis, const StudyResult& study,
                         const GroupResult& cell);

// Of a class, group and split.
std::string fronts_figure(const Analysis& analysis, const StudyResult& study,
                          const GroupResult& cell, const SplitResult& split);
std::string convergence_figure(const Analysis& analysis, const StudyResult& study,
                               const GroupResult& cell, const SplitResult& split);

}  // namespace modalfront::report
