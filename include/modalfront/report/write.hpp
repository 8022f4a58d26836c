#pragma once

#include <filesystem>

#include "modalfront/study/design.hpp"

namespace modalfront::report {

/// Writes index.html, every table as CSV and LaTeX, and every figure as SVG, into a folder, which
/// is made if need be. Files of other names are left alone. Throws InputError if the folder has an
/// index.html that is not a report.
void write_report(const study::Results& results, const std::filesystem::path& dir);

}  // namespace modalfront::report
