// Inputs as they were understood, so that a user can compare them with the files.
#pragma once

#include "modalfront/report/table.hpp"
#include "modalfront/study/design.hpp"
#include "modalfront/table/table.hpp"

namespace modalfront::report {

/// One file's cells. `read` must outlive the result.
Table cells_table(const table::Table& read);

/// id, block, fold, then each "group/column". `plan` must outlive the result.
Table values_table(const study::Plan& plan);

}  // namespace modalfront::report
