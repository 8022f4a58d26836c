// Combinations studies on the page and in the terminal.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "report/page.hpp"

namespace modalfront::report {

/// The page's sections on verdicts and on combinations, whose bodies may be empty. Their figures
/// are also saved, in a folder for each study under `figures`.
std::vector<Section> combination_sections(const Analysis& analysis,
                                          const std::filesystem::path& figures);

/// Each study's verdicts overall and by class.
void write_verdict_summary(const Analysis& analysis, std::ostream& out);

}  // namespace modalfront::report
