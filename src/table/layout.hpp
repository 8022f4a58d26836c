#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "modalfront/table/read.hpp"
#include "table/cells.hpp"

namespace modalfront::table {

/// How a file of delimited text is arranged.
struct Layout {
  char separator = ',';
  Marks marks = Marks::plain;
  std::vector<std::string> names;   ///< One a column; may be empty or repeated.
  std::vector<std::string> header;  ///< A lone row of words, which joined files repeat.
  std::size_t data_offset = 0;      ///< In bytes.
  std::size_t data_line = 1;
  std::size_t row_bytes = 1;  ///< On average.
  std::vector<std::string> notes;
};

/// Works the layout out from the start of a file, which is all of it if `last`. There are no names
/// if it holds no whole row.
Layout find_layout(std::string_view start, bool last, const ReadOptions& options);

}  // namespace modalfront::table
