// Does the order of the groups hold under another classifier, measure or mutation?
#pragma once

#include <string>
#include <vector>

#include "modalfront/report/table.hpp"
#include "report/page.hpp"

namespace modalfront::report {

Table rankings_table(const Analysis& analysis);
Table agreement_table(const Analysis& analysis);

/// Each group's mean rank in each study; the figures are also saved, under `figures`. Its body is
/// empty if no studies can be compared.
Section rankings_section(const Analysis& analysis, const std::filesystem::path& figures);

/// A sentence for each set of studies that can be compared.
std::vector<std::string> tell_rankings(const Analysis& analysis);

}  // namespace modalfront::report
