#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "data/keys.hpp"
#include "data/sheet.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

std::vector<std::uint32_t> rows_without(const std::vector<bool>& flags, bool skip_flagged) {
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < flags.size(); ++row) {
    if (!skip_flagged || !flags[row]) rows.push_back(row);
  }
  return rows;
}

void join_by_order(const Labels& labels, Sheet& sheet) {
  std::vector<std::uint32_t> wanted;
  wanted.reserve(labels.items.size());
  for (const Item& item : labels.items) wanted.push_back(item.row);
  if (auto rows = rows_in_order(labels.blank, sheet.empty, wanted)) {
    sheet.row_of_item = std::move(*rows);
    return;
  }
  throw InputError(
      "{}: {} has {} and {} has {}, so they cannot join by row order. Give both an `id`, or set "
      "`header` if a row of names was taken for data",
      sheet.part->source.where, sheet.rows.file(), count_of(sheet.rows.rows(), "row"),
      labels.rows.file(), labels.rows.rows());
}

/// The last part of a path, less its extension.
std::string_view file_stem(std::string_view id) {
  id = id.substr(id.find_last_of("/\\") + 1);
  return id.substr(0, id.rfind('.'));
}

/// An id that misses only by its spelling must not be dropped or imputed as if it were absent.
void refuse_near_misses(const Labels& labels, const Sheet& sheet,
                        std::span<const std::uint32_t> unused) {
  if (unused.empty() || std::ranges::count(sheet.row_of_item, no_row) == 0) return;
  std::unordered_map<std::string, std::uint32_t> loosely;
  for (const std::uint32_t row : unused)
    loosely.try_emplace(table::loose(canonical(sheet.ids->text(row))), row);
  for (std::size_t i = 0; i < labels.items.size(); ++i) {
    if (sheet.row_of_item[i] != no_row) continue;
    const Item& item = labels.items[i];
    const auto near = loosely.find(table::loose(canonical(labels.id(item))));
    if (near == loosely.end()) continue;
    throw InputError("{}: the id {} differs only in case or spaces from {} ({}); correct one",
                     sheet.rows.where(near->second), table::quote(sheet.ids->text(near->second)),
                     table::quote(labels.id(item)), labels.where(item));
  }
}

/// Returns how many rows belong to no item.
std::size_t join_by_id(const Labels& labels, Sheet& sheet) {
  sheet.row_of_item.assign(labels.items.size(), no_row);
  std::vector<std::uint32_t> unused;
  std::size_t rows = 0;
  for (std::uint32_t row = 0; row < sheet.rows.rows(); ++row) {
    const std::string id = sheet.ids->text(row);
    if (id.empty() || sheet.empty[row]) continue;
    // A table that holds the labels, or was written in step with them, needs no look-up.
    const bool in_step = rows < labels.items.size() && id == labels.id(labels.items[rows]);
    const std::optional<std::size_t> item =
        in_step ? rows : std::optional<std::size_t>(labels.ids.find(canonical(id)));
    ++rows;
    if (!item) {
      unused.push_back(row);
      continue;
    }
    const std::uint32_t earlier = std::exchange(sheet.row_of_item[*item], row);
    if (earlier == no_row) continue;
    const std::string first = sheet.ids->text(earlier);
    throw InputError(
        "{}: the id {} already has a row, {}{}. If the rows are time windows, add `aggregate: "
        "[mean, sd]` to group {}",
        sheet.rows.where(row), table::quote(id), sheet.rows.where(earlier),
        first == id ? "" : " (" + table::quote(first) + " is the same id)",
        table::quote(sheet.group->name));
  }
  refuse_near_misses(labels, sheet, unused);
  if (rows == 0) throw InputError("{} has no row with an id and values", sheet.rows.file());
  if (unused.size() == rows) {
    const std::string ours = labels.id(labels.items[0]);
    const std::vector<std::string>& theirs = sheet.ids->words;
    const auto alike = std::ranges::find_if(theirs, [&](const std::string& id) {
      return canonical(file_stem(id)) == canonical(file_stem(ours)) || file_stem(id) == ours ||
             id == file_stem(ours);
    });
    throw InputError(
        "{}: no id of {} is among the labels: it has {} where they have {}. Name the right column, "
        "or take the part that they share with `id: {{column: ..., pattern: ...}}`",
        sheet.part->source.where, sheet.rows.file(),
        table::quote(alike == theirs.end() ? theirs[0] : *alike), table::quote(ours));
  }
  return unused.size();
}

template <class T>
void keep_in_order(std::vector<T>& values, std::span<const std::size_t> places) {
  std::vector<T> kept;
  kept.reserve(places.size());
  for (const std::size_t place : places) kept.push_back(std::move(values[place]));
  values = std::move(kept);
}

/// Folds and splits follow the items' order, so that must not be the order of a file's rows.
/// Digits compare as numbers: t2 comes before t10.
void sort_by_id(const Labels& labels, std::vector<std::size_t>& places) {
  std::vector<std::string> ids(labels.items.size());
  for (const std::size_t place : places) ids[place] = canonical(labels.id(labels.items[place]));
  std::ranges::stable_sort(places, [&](std::size_t a, std::size_t b) {
    return strverscmp(ids[a].c_str(), ids[b].c_str()) < 0;
  });
}

}  // namespace

std::optional<std::vector<std::uint32_t>> rows_in_order(const std::vector<bool>& blank,
                                                        const std::vector<bool>& empty,
                                                        std::span<const std::uint32_t> wanted) {
  for (const auto& [skip_blank, skip_empty] :
       {std::pair(false, false), std::pair(true, false), std::pair(true, true)}) {
    const auto ours = rows_without(blank, skip_blank), theirs = rows_without(empty, skip_empty);
    if (ours.size() != theirs.size()) continue;
    std::vector<std::uint32_t> rows;
    for (const std::uint32_t row : wanted) {
      if (skip_blank && blank[row]) return std::nullopt;
      rows.push_back(theirs[std::ranges::lower_bound(ours, row) - ours.begin()]);
    }
    return rows;
  }
  return std::nullopt;
}

void join(const Spec& spec, Labels& labels, std::span<Sheet> sheets,
          std::vector<std::string>& notes) {
  const std::size_t labelled = labels.items.size();
  std::vector<std::size_t> found_in(labelled);
  for (Sheet& sheet : sheets) {
    std::size_t unused = 0;
    if (sheet.ids) {
      unused = join_by_id(labels, sheet);
    } else {
      join_by_order(labels, sheet);
    }
    std::vector<std::string> lacking;
    for (std::size_t i = 0; i < labelled; ++i) {
      std::uint32_t& row = sheet.row_of_item[i];
      if (row != no_row && sheet.empty[row]) row = no_row;
      if (row == no_row) lacking.push_back(labels.id(labels.items[i]));
      found_in[i] += row == no_row ? 0 : 1;
    }
    if (!lacking.empty() && spec.missing_items == MissingItems::refuse) {
      throw InputError(
          "{}: {} has no row, or an empty one, for {} of the {} labelled items ({}). Under `data`, "
          "set `missing_items: drop` to leave them out, or `missing_items: impute` to give them "
          "medians",
          sheet.part->source.where, sheet.rows.file(), lacking.size(), labelled,
          table::list_some(lacking, 3));
    }
    notes.push_back(fmt::format("{}: joined {} by {}; it has {} of the {} labelled items{}.",
                                sheet.group->name, table::list_some(sheet.part->source.files, 2),
                                sheet.ids ? "id" : "row order", labelled - lacking.size(), labelled,
                                unused == 0 ? "" : ", and " + count_of(unused, "other row")));
  }

  const bool drop = spec.missing_items == MissingItems::drop;
  std::vector<std::size_t> keep;
  for (std::size_t i = 0; i < labelled; ++i) {
    if (found_in[i] >= (drop ? sheets.size() : 1)) keep.push_back(i);
  }
  sort_by_id(labels, keep);
  const std::size_t whole = std::ranges::count(found_in, sheets.size());
  labels.ids = {};
  keep_in_order(labels.items, keep);
  for (Sheet& sheet : sheets) keep_in_order(sheet.row_of_item, keep);
  const std::size_t kept = labels.items.size();
  if (kept == 0) {
    throw InputError("{}: no labelled item is in every table; try `missing_items: impute`",
                     spec.where);
  }
  if (kept < labelled) {
    notes.push_back(fmt::format("Dropped {} that {} table lacks.",
                                count_of(labelled - kept, "item"), drop ? "some" : "every"));
  }
  if (kept > whole) {
    notes.push_back(fmt::format("Kept {} that some table lacks, with missing values there.",
                                count_of(kept - whole, "item")));
  }
}

}  // namespace modalfront::data
