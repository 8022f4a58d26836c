#include "modalfront/table/read.hpp"

#include "modalfront/core/error.hpp"
#include "table/formats.hpp"

namespace modalfront::table {

Table read(const std::filesystem::path& file, const ReadOptions& options) {
  Input input(file);
  input.decode(options.encoding);
  return read_csv(input, options);
}

std::string read_text(const std::filesystem::path& file, std::size_t limit) {
  Input input(file);
  input.decode("");
  return std::string(input.rest(limit));
}

}  // namespace modalfront::table
