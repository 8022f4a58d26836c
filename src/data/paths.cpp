#include "data/paths.hpp"

#include "data/keys.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

constexpr const char* own_folder = R"(([^/\\]+)[/\\][^/\\]+$)";
constexpr const char* folder_above = R"(([^/\\]+)[/\\][^/\\]+[/\\][^/\\]+$)";
constexpr const char* both_folders = R"(([^/\\]+)[/\\]([^/\\]+)[/\\][^/\\]+$)";
constexpr const char* first_word = R"((?:^|[/\\])([^/\\_. -]+)[^/\\]*$)";
constexpr const char* all_but_last_word = R"((?:^|[/\\])([^/\\]+?)(?:[_. -][^/\\_. -]+)?\.\w+$)";

std::size_t count_parts(const table::Table& table, std::size_t column, const char* pattern) {
  return collect_values(table, {column, pattern}).values.size();
}

/// Three folds need three blocks of each class, and most blocks must tie something together.
bool could_be_blocks(std::size_t count, std::size_t classes, std::size_t rows) {
  return count >= 3 * classes && count >= 9 && 4 * count <= 3 * rows;
}

}  // namespace

KeyValues collect_values(const table::Table& table, GuessedKey key) {
  KeyValues found{std::move(key), {}, 0};
  std::optional<table::Pattern> pattern;
  if (!found.key.pattern.empty()) pattern.emplace(found.key.pattern, table.file());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::optional<std::string> cell = table.columns[found.key.column]->text(row);
    if (cell->empty()) continue;
    if (pattern) cell = pattern->extract(*cell);
    if (!cell) return {found.key, {}, 0};
    found.values.insert(canonical(*cell));
    ++found.cells;
  }
  return found;
}

std::optional<GuessedKey> find_path_class(const table::Table& table, std::size_t column) {
  const std::size_t folders = count_parts(table, column, own_folder);
  const std::size_t above = count_parts(table, column, folder_above);
  // Under train/ and test/ the same folders come twice; an artist's is under one genre, or nearly.
  const bool nested = 4 * count_parts(table, column, both_folders) <= 5 * folders;
  if (above >= 2 && above <= most_guessed_classes && nested &&
      could_be_blocks(folders, above, table.rows())) {
    return GuessedKey{column, folder_above};
  }
  if (folders < 2 || folders > most_guessed_classes || 2 * folders > table.rows())
    return std::nullopt;
  return GuessedKey{column, own_folder};
}

std::optional<GuessedKey> find_path_block(const table::Table& table, std::size_t column,
                                          std::size_t classes) {
  // The coarsest comes first: keeping too much together is the safe error.
  for (const char* pattern : {own_folder, first_word, all_but_last_word}) {
    if (could_be_blocks(count_parts(table, column, pattern), classes, table.rows())) {
      return GuessedKey{column, pattern};
    }
  }
  return std::nullopt;
}

}  // namespace modalfront::data
