// One reader for each format; read.cpp chooses among them.
#pragma once

#include "modalfront/table/read.hpp"
#include "table/input.hpp"

namespace modalfront::table {

Table read_csv(Input& input, const ReadOptions& options);
Table read_arff(Input& input, const ReadOptions& options);
Table read_ace(Input& input, const ReadOptions& options);
Table read_npy(Input& input, const ReadOptions& options);
Table read_hdf5(const std::string& file, const ReadOptions& options);

}  // namespace modalfront::table
