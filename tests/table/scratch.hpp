#pragma once

#include <unistd.h>

#include <fstream>

#include "modalfront/table/read.hpp"

namespace modalfront::table {

inline Table read_bytes(std::string_view bytes, const ReadOptions& options = {}) {
  struct File {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("modalfront-" + std::to_string(getpid()));
    ~File() { remove(path); }
  } file;
  std::ofstream(file.path, std::ios::binary) << bytes;
  return read(file.path, options);
}

/// "x,y|1,a|2,": the names, then each row.
inline std::string flatten(const Table& table) {
  std::string text;
  for (std::size_t row = 0; row <= table.rows(); ++row) {
    for (const SharedColumn& column : table.columns)
      text += (row == 0 ? column->name : column->text(row - 1)) + ',';
    text.back() = '|';
  }
  text.pop_back();
  return text;
}

}  // namespace modalfront::table
