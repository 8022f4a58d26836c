#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "modalfront/table/read.hpp"
#include "table/cells.hpp"

namespace modalfront::table {

/// The first rows of delimited text, from which its layout is judged.
struct Sample {
  struct Row {
    std::vector<std::string> cells;
    std::size_t offset = 0;
    std::size_t line = 1;
    std::size_t filled = 0;  ///< Cells that are not empty.
  };

  char separator = ',';
  std::vector<Row> rows;     ///< Without blank lines.
  Row end;                   ///< Where the next row would start.
  std::size_t width = 0;     ///< The commonest number of cells.
  std::size_t agreeing = 0;  ///< Rows of that width.
};

/// The sample under the separator that cuts it most evenly.
Sample take_sample(std::string_view start, bool last, const ReadOptions& options);

/// The decimal mark that the rows from `first` on vouch for.
Marks find_marks(const Sample& sample, std::size_t first);

}  // namespace modalfront::table
