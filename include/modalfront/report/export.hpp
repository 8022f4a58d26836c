#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "modalfront/report/table.hpp"
#include "modalfront/study/design.hpp"

namespace modalfront::report {

/// The tables that any results have.
std::vector<std::string> table_names();

/// Writes one of them as CSV. Throws InputError for any other name.
void export_table(const study::Results& results, std::string_view name, std::ostream& out,
                  Formulas formulas = Formulas::disarm);

/// What whoever sees these results must be told, a sentence or two each: that the data is
/// generated, and how many tasks are missing.
std::vector<std::string> warnings(const study::Results& results);

}  // namespace modalfront::report
