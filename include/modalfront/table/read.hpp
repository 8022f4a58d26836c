#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/table/table.hpp"

namespace modalfront::table {

/// What is unset is worked out from the file.
struct ReadOptions {
  std::optional<char> separator;
  std::optional<char> decimal;
  std::optional<std::uint32_t> skip;    ///< Lines above the header.
  std::optional<std::uint32_t> header;  ///< Rows of names.
  std::string encoding;                 ///< Unset: what a byte-order mark says, or else UTF-8.
  std::string dataset;                  ///< In an HDF5 file, a data set or a group of them.
  std::vector<std::string> missing;     ///< More spellings of a missing value.
  std::filesystem::path definitions;    ///< For ACE feature values, their definitions.
  /// A short row of delimited text ends with missing cells, rather than being an error.
  bool pad = false;
  /// The file is of one item, so a vector in a binary format is a row rather than a column.
  bool one_item = false;
  /// Columns whose cells are all words, so that an id such as 007 keeps its spelling.
  std::vector<ColumnRef> verbatim;
  /// If not empty, the places of the only columns to keep.
  std::vector<std::size_t> only;
  /// Only the columns' names are wanted, so most rows may be left unread.
  bool names_only = false;

  bool operator==(const ReadOptions&) const = default;
};

/// Reads delimited text, ARFF, ACE XML, .npy (each also gzipped) or HDF5, whichever the content is.
/// Throws InputError.
Table read(const std::filesystem::path& file, const ReadOptions& options = {});

/// A whole text file as UTF-8. Throws InputError, also if it is longer than `limit` bytes.
std::string read_text(const std::filesystem::path& file, std::size_t limit);

/// One character, "tab" or "space", as a user writes a separator; nothing if it cannot be one.
std::optional<char> separator_named(std::string_view text);

}  // namespace modalfront::table
