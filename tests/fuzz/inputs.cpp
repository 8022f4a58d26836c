// Gives any bytes to the parser that FUZZ_PARSER names. It must succeed or throw InputError.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "modalfront/core/error.hpp"
#include "modalfront/data/load.hpp"
#include "study/sections.hpp"
#include "table/formats.hpp"

namespace {

using namespace modalfront;

void require(bool holds) {
  if (!holds) std::abort();
}

std::string as_file(std::string_view bytes) {
  static const int descriptor = memfd_create("input", 0);
  require(ftruncate(descriptor, 0) == 0);
  require(pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return fmt::format("/proc/self/fd/{}", descriptor);
}

void inspect(const table::Table& read) {
  for (const table::SharedColumn& column : read.columns) {
    require(column->numbers.size() == read.rows());
    require(column->codes.size() == (column->words.empty() ? 0 : read.rows()));
    table::classify(read, *column);
  }
}

/// Reaches the parser of lists in a cell, and what follows it.
void load_as_data(const std::string& file) {
  data::Spec spec;
  spec.labels.source.files = {file};
  spec.labels.class_key.emplace().column = {"", -1};
  spec.missing_items = data::MissingItems::drop;
  spec.groups.emplace_back().parts.emplace_back().source.files = {file};
  data::load(spec, 1);
}

void parse(std::string_view parser, std::string_view bytes) {
  if (parser == "experiment") {
    study::config::Node root = study::config::parse(bytes, "fuzz");
    study::config::override_key(root, "search.population=5");
    study::write_experiment(root, study::read_experiment(root));
    study::read_data_section(root.at("data"));
    return;
  }
  const std::string file = as_file(bytes);
  const auto read = [&](const table::ReadOptions& options) {
    table::Input input(file);
    if (parser == "npy") return table::read_npy(input, options);
    input.decode("");
    if (parser == "arff") return table::read_arff(input, options);
    return parser == "ace" ? table::read_ace(input, options) : table::read_csv(input, options);
  };
  inspect(read({}));
  if (bytes.size() % 4 == 1) {  // As `predict` does: the names, and then some of the columns.
    table::ReadOptions names, some;
    names.names_only = true;
    const std::size_t width = read(names).columns.size();
    for (std::size_t column = 1; column < width; column += 2) some.only.push_back(column);
    inspect(read(some));
  }
  if (parser == "csv" && bytes.size() % 4 == 0) load_as_data(file);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const char* const parser = std::getenv("FUZZ_PARSER");
  try {
    parse(parser == nullptr ? "csv" : parser, {bytes, size});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
