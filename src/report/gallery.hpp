// Draws each figure once, for both its SVG file and the page.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "report/analysis.hpp"

namespace modalfront::report {

struct StudyFigures {
  std::string errors;
  std::string scores;
  std::string shares;
  std::string gap;
  std::string wilcoxon;  ///< Across classes, for both measures.
  /// For each class, its figures as a JSON object, deflated and in base64. There are thousands, and
  /// the page unpacks only those that the reader asks for. A key is the kind of figure, then the
  /// positions of its group and split, if it has them: "floors", "features 2", "fronts 2 0".
  std::vector<std::string> bundles;
};

/// Writes the figure, unless it is empty, and hands it back.
std::string save(const std::filesystem::path& dir, const std::string& name, std::string svg);

StudyFigures draw_study(const Analysis& analysis, const StudyResult& study,
                        const std::filesystem::path& dir);

}  // namespace modalfront::report
