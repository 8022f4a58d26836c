// One reader for each format; read.cpp chooses among them.
#pragma once

#include "modalfront/table/read.hpp"
#include "table/input.hpp"

namespace modalfront::table {

Table read_csv(Input& input, const ReadOptions& options);

}  // namespace modalfront::table
