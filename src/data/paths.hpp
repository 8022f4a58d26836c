// What the parts of file paths, as cells of a table, seem to stand for.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "modalfront/data/survey.hpp"

namespace modalfront::data {

inline constexpr std::size_t most_guessed_classes = 200;

/// A key's cells as ids are matched; none if its pattern does not fit every cell.
struct KeyValues {
  GuessedKey key;
  std::unordered_set<std::string> values;
  std::size_t cells = 0;
};

KeyValues collect_values(const table::Table& table, GuessedKey key);

/// Files sorted into a folder for each class, perhaps with a folder for each source inside it.
std::optional<GuessedKey> find_path_class(const table::Table& table, std::size_t column);

/// A folder, or the start of the file's name, that several items share and of which each of this
/// many classes has several: the artist in rock/abba/01.mp3, or the work in haydn/op33n1-04.mid.
std::optional<GuessedKey> find_path_block(const table::Table& table, std::size_t column,
                                          std::size_t classes);

}  // namespace modalfront::data
