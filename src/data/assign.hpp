// Which of the new files stands for which table of a schema.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "data/headings.hpp"
#include "modalfront/data/new_items.hpp"

namespace modalfront::data {

struct NewFile {
  std::string name;  ///< What a pattern for the path sees.
  std::filesystem::path path;

  bool operator==(const NewFile&) const = default;
};

/// A file's header, beside that of a training table.
struct Look {
  table::ReadOptions options;  ///< With which it reads so.
  std::vector<Heading> header;
  std::vector<std::string> notes;
  Found found;
};

/// Looks at one file's header, once for each way to read it.
class Peeker {
 public:
  Peeker(NewFile file, const NewTables& request) : file_(std::move(file)), request_(request) {}

  /// Reads it as the table was read; if that does not give the needed headings, as it shows itself,
  /// since it may be in another format. Throws InputError if no way reads it.
  Look look(const TableSchema& table, std::span<const std::uint32_t> needed);

 private:
  struct Attempt {
    table::ReadOptions options;
    table::Table start;
    std::string failure;
  };
  const Attempt& attempt(const table::ReadOptions& options);

  NewFile file_;
  const NewTables& request_;
  std::deque<Attempt> attempts_;
};

/// Throws InputError, naming those that the file lacks, unless it has all the needed headings.
void require_headings(const NewFile& file, const Look& look, const TableSchema& table,
                      std::span<const std::uint32_t> needed);

/// For each input that some column needs, its files. Throws InputError if one has none, or if a
/// file could stand for either of two tables.
std::vector<std::vector<NewFile>> assign_files(const Schema& schema, const NewTables& request,
                                               std::vector<std::string>& notes);

}  // namespace modalfront::data
