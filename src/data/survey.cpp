#include "modalfront/data/survey.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "data/keys.hpp"
#include "data/paths.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

// Each list has the likeliest first, spelled as table::loose does.
constexpr auto class_names = std::to_array<std::string_view>(
    {"class",    "label",         "subgenre",  "genre",      "target",   "category", "genretop",
     "topgenre", "trackgenretop", "classname", "classlabel", "labels",   "style",    "emotion",
     "mood",     "diagnosis",     "species",   "outcome",    "composer", "y"});
constexpr auto block_names = std::to_array<std::string_view>(
    {"artistid", "artist", "artistname", "speakerid", "speaker", "patientid", "patient",
     "subjectid", "subject", "participant", "performer", "singer", "author", "workid", "work",
     "albumid", "album", "session", "block"});
constexpr auto item_names = std::to_array<std::string_view>(
    {"datasetid", "trackid", "songid", "filename", "filename0", "file", "path", "track"});

constexpr std::string_view stem_pattern = R"(([^/\\]+?)(?:\.\w+)?$)";
constexpr std::string_view folder_and_stem_pattern = R"(([^/\\]+)[/\\]([^/\\]+?)(?:\.\w+)?$)";

std::size_t place_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, table::loose(name)) - names.begin();
}

bool has_whole_values(const table::Column& column) {
  return std::ranges::all_of(column.numbers,
                             [](double x) { return std::isnan(x) || x == std::floor(x); });
}

bool could_be_classes(const table::Column& column) {
  const std::size_t values = count_values(column, most_guessed_classes + 1);
  return has_whole_values(column) && values >= 2 && values <= most_guessed_classes &&
         2 * values <= column.numbers.size();
}

/// Columns that may name the items, the likeliest first, each also without folders and extension.
std::vector<KeyValues> list_possible_ids(const table::Table& table) {
  std::vector<std::pair<int, std::size_t>> ranked;
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    const table::Column& column = *table.columns[c];
    const bool item = place_among(item_names, column.name) < item_names.size();
    const bool named = is_named_like_id(column.name) &&
                       place_among(block_names, column.name) == block_names.size();
    if ((!item && !named && c != 0 && column.words.size() * 2 <= table.rows()) ||
        !has_whole_values(column))
      continue;
    ranked.emplace_back(item ? 0 : named ? 1 : c == 0 ? 2 : 3, c);
  }
  std::ranges::sort(ranked);
  std::vector<KeyValues> ids;
  for (const auto& [rank, c] : std::span(ranked).first(std::min<std::size_t>(ranked.size(), 6))) {
    KeyValues whole = collect_values(table, {c, ""});
    const std::size_t distinct = whole.values.size();
    if (distinct == 0 || (rank > 0 && distinct < whole.cells) || 2 * whole.cells < table.rows())
      continue;
    ids.push_back(std::move(whole));
    if (table.columns[c]->words.empty()) continue;
    for (const std::string_view pattern : {stem_pattern, folder_and_stem_pattern}) {
      KeyValues part = collect_values(table, {c, std::string(pattern)});
      if (part.values.size() == distinct) ids.push_back(std::move(part));
    }
  }
  return ids;
}

/// Of the other table's possible ids, the first that shares most with `ours`, and how much.
std::pair<const KeyValues*, double> best_partner(const KeyValues& ours,
                                                 const std::vector<KeyValues>& theirs) {
  std::pair<const KeyValues*, double> best{nullptr, 0};
  for (const KeyValues& other : theirs) {
    const auto shared =
        std::ranges::count_if(other.values, [&](auto& id) { return ours.values.contains(id); });
    const double share = static_cast<double>(shared) /
                         static_cast<double>(std::min(ours.values.size(), other.values.size()));
    if (share > best.second) best = {&other, share};
  }
  return best;
}

void find_ids(Survey& found) {
  std::vector<std::vector<KeyValues>> possible;
  possible.reserve(found.tables.size());
  for (const SurveyedTable& each : found.tables) possible.push_back(list_possible_ids(each.table));
  const KeyValues* ours = nullptr;
  double most = -1;
  for (const KeyValues& candidate : possible[found.labels]) {
    if (found.class_key && found.class_key->pattern.empty() &&
        found.class_key->column == candidate.key.column)
      continue;
    double shared = 0;
    for (const std::vector<KeyValues>& theirs : possible)
      shared += best_partner(candidate, theirs).second;
    if (shared > most) std::tie(ours, most) = std::pair(&candidate, shared);
  }
  for (std::size_t t = 0; t < found.tables.size(); ++t) {
    SurveyedTable& each = found.tables[t];
    const KeyValues* own =
        t == found.labels || ours == nullptr ? ours : best_partner(*ours, possible[t]).first;
    if (own != nullptr) {
      each.id = own->key;
      each.repeats_ids = own->values.size() < own->cells;
    } else {
      // Ids on both sides that share nothing are no ground to trust the order.
      const bool unmatched =
          ours != nullptr && std::ranges::any_of(possible[t], [&](const KeyValues& id) {
            return !each.table.columns[id.key.column]->words.empty();
          });
      each.joins = !unmatched && each.table.rows() == found.tables[found.labels].table.rows();
    }
  }
}

/// The column with the likeliest of these names, of those that `fits`.
template <class Fits>
std::pair<std::size_t, std::optional<GuessedKey>> find_named(
    const table::Table& table, std::span<const std::string_view> names, Fits fits) {
  std::pair<std::size_t, std::optional<GuessedKey>> best{names.size(), std::nullopt};
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    const std::size_t place = place_among(names, table.columns[c]->name);
    if (place < best.first && fits(*table.columns[c])) best = {place, GuessedKey{c, ""}};
  }
  return best;
}

bool find_named_classes(Survey& found) {
  std::pair<std::size_t, std::size_t> best{class_names.size(), 0};
  for (std::size_t t = 0; t < found.tables.size(); ++t) {
    const table::Table& table = found.tables[t].table;
    const auto [place, key] = find_named(table, class_names, could_be_classes);
    if (!key || std::pair(place, table.columns.size()) >= best) continue;
    best = {place, table.columns.size()};
    found.labels = t;
    found.class_key = key;
  }
  if (!found.class_key) return false;
  if (class_names[best.first] == "subgenre") {
    constexpr std::array<std::string_view, 1> parent{"genre"};
    found.parent = find_named(found.tables[found.labels].table, parent, could_be_classes).second;
  }
  return true;
}

bool find_folder_classes(Survey& found) {
  for (std::size_t t = 0; t < found.tables.size(); ++t) {
    const table::Table& table = found.tables[t].table;
    for (const KeyValues& id : list_possible_ids(table)) {
      found.class_key = find_path_class(table, id.key.column);
      if (!found.class_key) continue;
      found.labels = t;
      return true;
    }
  }
  return false;
}

/// By custom the class comes last, and so do the indicators of several.
bool find_last_classes(Survey& found) {
  std::size_t narrowest = SIZE_MAX;
  for (std::size_t t = 0; t < found.tables.size(); ++t) {
    const std::vector<table::SharedColumn>& columns = found.tables[t].table.columns;
    if (columns.size() >= narrowest || !could_be_classes(*columns.back())) continue;
    narrowest = columns.size();
    found.labels = t;
    std::size_t first = columns.size();
    while (first > 0 && columns[first - 1]->words.empty() &&
           std::ranges::all_of(columns[first - 1]->numbers,
                               [](double x) { return x == 0 || x == 1; })) {
      --first;
    }
    found.first_indicator = first;
    found.class_key = GuessedKey{columns.size() - 1, ""};
    if (first > 0 && first + 2 < columns.size()) found.class_key.reset();
  }
  return narrowest != SIZE_MAX;
}

/// Of the tables that have the column, the narrowest.
void take_class_column(Survey& found, const std::string& name) {
  std::size_t narrowest = SIZE_MAX;
  for (std::size_t t = 0; t < found.tables.size(); ++t) {
    const table::Table& table = found.tables[t].table;
    const auto column = table::find_column(table.names(), {name});
    if (!column || table.columns.size() >= narrowest) continue;
    narrowest = table.columns.size();
    found.labels = t;
    found.class_key = GuessedKey{*column, ""};
  }
  if (!found.class_key) locate(found.tables[0].table, {name}, "--class");
}

[[noreturn]] void refuse_unlabelled(const Survey& found, const std::vector<std::string>& files) {
  std::vector<std::string> words, numbers;
  for (const SurveyedTable& each : found.tables) {
    for (const table::SharedColumn& column : each.table.columns) {
      if (could_be_classes(*column))
        (column->words.empty() ? numbers : words).push_back(table::quote(column->name));
    }
  }
  words.insert(words.end(), numbers.begin(), numbers.end());
  throw InputError(
      "found no labels in {}: no column named like `class`, `label` or `genre`, no folder for each "
      "class and no last column with a few values. Add the table that has them{}{}",
      table::list_some(files),
      words.empty() ? "" : ", or name their column with --class; these have few values: ",
      table::list_some(words, 10));
}

std::optional<GuessedKey> guess_block(const Survey& found) {
  const SurveyedTable& labels = found.tables[found.labels];
  const table::Table& table = labels.table;
  const auto repeats = [&](const table::Column& column) {
    const std::size_t values = count_values(column, SIZE_MAX);
    const bool is_class =
        found.class_key && table.columns[found.class_key->column].get() == &column;
    return !is_class && has_whole_values(column) && values >= 3 && values < column.numbers.size();
  };
  if (auto named = find_named(table, block_names, repeats).second) return named;
  // An id that repeats, and is not the items' own, is that of their source.
  constexpr std::array<std::string_view, 1> bare_id{"id"};
  if (auto id = find_named(table, bare_id, repeats).second) return id;
  if (labels.repeats_ids || !found.class_key) return std::nullopt;
  const std::size_t classes = collect_values(table, *found.class_key).values.size();
  for (const auto& key : {found.class_key, labels.id}) {
    if (!key || table.columns[key->column]->words.size() * 2 <= table.rows()) continue;
    if (auto part = find_path_block(table, key->column, classes)) return part;
  }
  return std::nullopt;
}

}  // namespace

bool is_named_like_id(std::string_view name) {
  return table::loose(name) == "id" ||
         std::ranges::any_of(std::array{"_id", " id", "_ID", " ID", "Id"},
                             [&](auto end) { return name.ends_with(end); });
}

std::size_t count_values(const table::Column& column, std::size_t most) {
  std::unordered_set<double> numbers;
  for (const double x : column.numbers) {
    if (column.words.size() + numbers.size() >= most) return most;
    if (!std::isnan(x)) numbers.insert(x);
  }
  return column.words.size() + numbers.size();
}

Survey survey(const std::vector<std::string>& files, const KnownKeys& known) {
  Survey found;
  for (const std::string& file : files) {
    SurveyedTable& each = found.tables.emplace_back();
    each.file = file;
    each.table = table::read(file);
    if (each.table.rows() == 0 || each.table.columns.empty())
      throw InputError("{} has no rows", file);
    for (const table::SharedColumn& column : each.table.columns) {
      each.kinds.push_back(table::classify(each.table, *column));
    }
  }
  if (!known.class_column.empty()) {
    take_class_column(found, known.class_column);
  } else if (!find_named_classes(found) && !find_folder_classes(found) &&
             !find_last_classes(found)) {
    refuse_unlabelled(found, files);
  }
  find_ids(found);
  found.block =
      known.block_column.empty()
          ? guess_block(found)
          : GuessedKey{locate(found.tables[found.labels].table, {known.block_column}, "--block"),
                       ""};
  return found;
}

}  // namespace modalfront::data
