// Guesses what the columns of a user's tables are for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "modalfront/table/table.hpp"

namespace modalfront::data {

/// A column, or the part of it that a pattern takes.
struct GuessedKey {
  std::size_t column = 0;
  std::string pattern;
};

struct SurveyedTable {
  std::string file;
  table::Table table;
  std::vector<table::Classification> kinds;  ///< By column.
  std::optional<GuessedKey> id;
  bool repeats_ids = false;  ///< Its rows are windows.
  bool joins = true;         ///< With the labels, by id or else by row order.
};

struct Survey {
  std::vector<SurveyedTable> tables;
  std::size_t labels = 0;  ///< Which of the tables has them; the keys below are of that one.
  std::optional<GuessedKey> class_key, parent, block;
  /// Without `class_key`: the columns from here on are indicators of classes.
  std::size_t first_indicator = 0;
};

/// Columns that the user has named, so that they are not guessed. Empty if not.
struct KnownKeys {
  std::string class_column, block_column;
};

/// Throws InputError if a file cannot be read, or none seems to have labels.
Survey survey(const std::vector<std::string>& files, const KnownKeys& known = {});

/// Such as "id", "Artist ID", "track_id" or "WindowId".
bool is_named_like_id(std::string_view name);

/// How many different cells a column has, missing ones aside, counting no further than `most`.
std::size_t count_values(const table::Column& column, std::size_t most);

}  // namespace modalfront::data
