#include "modalfront/table/read.hpp"

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "table/cells.hpp"
#include "table/formats.hpp"

namespace modalfront::table {
namespace {

/// What an XML declaration names, if there is one.
std::string declared_encoding(std::string_view start) {
  if (!start.starts_with("<?xml")) return "";
  start = start.substr(0, start.find("?>"));
  const std::size_t open = start.find_first_of("\"'", start.find("encoding"));
  if (open == std::string_view::npos) return "";
  return std::string(start.substr(open + 1, start.find(start[open], open + 1) - open - 1));
}

bool starts_like_xml(std::string_view start) {
  start = trim(start);
  return start.starts_with("<?xml") || start.starts_with("<!") ||
         (start.starts_with('<') && start.substr(0, start.find('>')).ends_with("_file"));
}

bool starts_like_arff(std::string_view start) {
  while ((start = trim(start)).starts_with('%')) {
    start.remove_prefix(std::min(start.find_first_of("\r\n"), start.size()));
  }
  return equals_lowered(start.substr(0, 9), "@relation") ||
         equals_lowered(start.substr(0, 10), "@attribute");
}

Table read_any(const std::filesystem::path& file, const ReadOptions& options) {
  Input input(file);
  const std::string_view magic = input.window().substr(0, 16);
  if (magic.starts_with("\x89HDF\r\n") || magic.starts_with("MATLAB 7.3"))
    return read_hdf5(input.name(), options);
  if (magic.starts_with("\x93NUMPY")) return read_npy(input, options);
  if (magic.starts_with("PK\x03\x04") || magic.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError("{} is a workbook or a zip archive; save the sheet as CSV, or unpack it",
                     input.name());
  }
  if (magic.starts_with("PAR1"))
    throw InputError("{} is a Parquet file; save it as CSV", input.name());
  if (magic.starts_with("version https://")) {
    throw InputError("{} is a Git LFS pointer; fetch the file itself with `git lfs pull`",
                     input.name());
  }
  input.decode(options.encoding.empty() ? declared_encoding(input.window()) : options.encoding);
  if (std::ranges::count(input.window().substr(0, 256), '\0') > 2) {
    throw InputError(
        "{} is not text, or is UTF-16 without a byte-order mark; for that, set "
        "`encoding: utf-16le`",
        input.name());
  }
  if (starts_like_xml(input.window())) return read_ace(input, options);
  if (starts_like_arff(input.window())) return read_arff(input, options);
  return read_csv(input, options);
}

}  // namespace

Table read(const std::filesystem::path& file, const ReadOptions& options) {
  try {
    return read_any(file, options);
  } catch (const std::bad_alloc&) {
    throw InputError("{} does not fit in the memory that this process may use", file.string());
  }
}

std::optional<char> separator_named(std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text.size() != 1 || text.find_first_of("\"\r\n") != std::string::npos) return std::nullopt;
  return text[0];
}

std::string read_text(const std::filesystem::path& file, std::size_t limit) {
  Input input(file);
  input.decode("");
  return std::string(input.rest(limit));
}

}  // namespace modalfront::table
