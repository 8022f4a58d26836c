#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace modalfront::table {

inline constexpr std::size_t max_rows = 20'000'000;
inline constexpr std::size_t max_columns = 1'000'000;
inline constexpr std::size_t max_cells = 4'000'000'000;

enum class Type : std::uint8_t { number, nominal, text, date };

/// Each cell is a number, a word or missing.
struct Column {
  std::string name;              ///< Unique within the table.
  std::string given;             ///< The name that the file gives it: perhaps empty or repeated.
  bool repeated = false;         ///< The file gives a later column this name too.
  std::optional<Type> declared;  ///< What the file says that it is, if it does.
  std::string flaw;              ///< If not empty, why its numbers cannot be trusted.
  std::vector<double> numbers;   ///< One a row; NaN where the cell is no number.
  /// One a row, or none in a column without words: 1 + the place in `words`, or 0 for no word.
  std::vector<std::uint32_t> codes;
  std::vector<std::string> words;  ///< Distinct.

  bool is_word(std::size_t row) const { return !codes.empty() && codes[row] != 0; }
  bool is_missing(std::size_t row) const { return std::isnan(numbers[row]) && !is_word(row); }
  /// The word, the number's shortest spelling, or nothing for a missing cell.
  std::string text(std::size_t row) const;
};

/// Tables that are cut from one file share its columns.
using SharedColumn = std::shared_ptr<const Column>;

struct Table {
  /// A run of rows that came from one file.
  struct Origin {
    std::string file;
    std::size_t first_row = 0;
  };

  std::vector<SharedColumn> columns;
  std::vector<Origin> origins;       ///< At least one.
  std::vector<std::uint32_t> lines;  ///< Each row's line; in a binary file, its number.
  std::vector<std::string> notes;    ///< What the reader took the file's layout to be, if unusual.
  /// Under `ReadOptions::only`, by row: whether a column that was passed over has a value there.
  std::vector<bool> has_more = {};

  std::size_t rows() const { return lines.size(); }
  /// The (first) file, for messages.
  const std::string& file() const { return origins.front().file; }
  /// "file:line".
  std::string where(std::size_t row) const;
  std::vector<std::string> names() const;
  /// Whether each row is missing in every column from `first` on.
  std::vector<bool> empty_rows(std::size_t first = 0) const;
};

/// How a user names a column.
struct ColumnRef {
  std::string name;
  std::int64_t position = 0;  ///< If not 0, used instead: from 1, or from -1 for the last.

  bool operator==(const ColumnRef&) const = default;
};

/// The place of that column. A name that matches none exactly may differ in case and spaces.
std::optional<std::size_t> find_column(std::span<const std::string> names, const ColumnRef& ref);

/// `find_column` for many references, each in constant time. The names must outlive it.
class ColumnIndex {
 public:
  explicit ColumnIndex(std::span<const std::string> names);

  std::span<const std::string> names() const { return names_; }
  bool has_exactly(std::string_view name) const { return exact_.contains(name); }
  std::optional<std::size_t> find(const ColumnRef& ref);

 private:
  std::span<const std::string> names_;
  std::unordered_map<std::string_view, std::size_t> exact_;
  /// Filled when first needed. Nothing, for a spelling that several names share.
  std::unordered_map<std::string, std::optional<std::size_t>> loose_;
};

struct Classification {
  Type type = Type::number;
  /// If not empty, the column is meant as numbers but cannot be read so. Names the cell.
  std::string problem;
};

/// What a column holds. Words make it nominal if they recur and are short, and text otherwise.
Classification classify(const Table& table, const Column& column);

}  // namespace modalfront::table
