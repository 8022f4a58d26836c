// Selection studies: error against the number of columns.
#pragma once

#include <string>
#include <vector>

#include "modalfront/report/table.hpp"
#include "report/page.hpp"

namespace modalfront::report {

Table selection_table(const Analysis& analysis);
Table selection_curve_table(const Analysis& analysis);
Table selected_features_table(const Analysis& analysis);

/// One study's rows of `selection_table`, without its name.
Table selection_overview(const SelectionResult& study);

/// Each class's error by size; the figures are also saved, under `figures`. Its body is empty if
/// there is no such study.
Section selection_section(const Analysis& analysis, const std::filesystem::path& figures);

/// A sentence for each finished study.
std::vector<std::string> tell_selections(const Analysis& analysis);

}  // namespace modalfront::report
