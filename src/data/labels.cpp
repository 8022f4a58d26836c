#include "data/labels.hpp"

#include <algorithm>

#include <unordered_set>

#include "data/headings.hpp"
#include "data/keys.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/data/load.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

table::Table cut_keys(const LabelSpec& spec, const table::Table& whole, const std::string& file) {
  table::Table keys = whole;
  keys.columns.clear();
  const table::SharedColumn none = no_key(whole.rows());
  for (const auto* key :
       {&spec.source.id, &spec.class_key, &spec.parent, &spec.block, &spec.fold}) {
    keys.columns.push_back(*key ? read_key(whole, file, **key) : none);
  }
  const std::vector<bool> chosen = select(whole, spec.indicators);
  for (std::size_t c = 0; c < chosen.size(); ++c) {
    if (chosen[c]) keys.columns.push_back(whole.columns[c]);
  }
  return keys;
}

bool is_bracketed(std::string_view cell) { return cell.starts_with('[') && cell.ends_with(']'); }

/// The members of "a; b" or of a list as Python and JSON write it.
std::vector<std::string> split_list(std::string_view cell, std::string_view separator) {
  if (is_bracketed(cell)) cell = cell.substr(1, cell.size() - 2);
  std::vector<std::string> members;
  while (!(cell = table::trim(cell)).empty()) {
    std::string member;
    std::size_t at = 0;
    if (cell[0] == '"' || cell[0] == '\'') {
      for (at = 1; at < cell.size() && cell[at] != cell[0]; ++at) {
        if (cell[at] == '\\' && at + 1 < cell.size()) ++at;
        member += cell[at];
      }
    }
    const bool quoted = at > 0 && at < cell.size();
    const std::size_t end = std::min(cell.find(separator, quoted ? at : 0), cell.size());
    if (!quoted || !table::trim(cell.substr(at + 1, end - std::min(end, at + 1))).empty()) {
      member = table::trim(cell.substr(0, end));
    }
    if (!member.empty()) members.push_back(std::move(member));
    cell.remove_prefix(std::min(cell.size(), end + separator.size()));
  }
  return members;
}

/// Lists that are taken for classes would each become a rare class, and a false negative.
void refuse_unsplit_lists(const table::Column& column, const Key& key) {
  const std::unordered_set<std::string> known(column.words.begin(), column.words.end());
  for (const std::string& cell : column.words) {
    for (const char* separator : {";", ",", "|"}) {
      const std::vector<std::string> members = split_list(cell, separator);
      if (is_bracketed(cell) || members.size() < 2) continue;
      if (std::ranges::all_of(members, [&](const auto& name) { return known.contains(name); })) {
        throw InputError(
            "{}: the class {} looks like a list of other classes. If it is, write `class: "
            "{{column: "
            "..., separator: \"{}\"}}`; if not, `separator: \"\"`",
            key.where, table::quote(cell), separator);
      }
    }
  }
}

/// Nothing if the row is not labelled. It may be labelled with no class.
std::optional<std::vector<std::string>> read_indicators(const table::Table& keys, std::size_t row) {
  std::vector<std::string> classes;
  bool labelled = false;
  for (std::size_t c = Labels::indicators_at; c < keys.columns.size(); ++c) {
    const std::string cell = table::loose(keys.columns[c]->text(row));
    labelled = labelled || !cell.empty();
    if (cell == "1" || cell == "yes" || cell == "y" || cell == "x") {
      classes.push_back(keys.columns[c]->name);
    } else if (!cell.empty() && cell != "0" && cell != "no" && cell != "n") {
      throw InputError("{}: {} in column {} is not 0 or 1, as the columns under `classes` must be",
                       keys.where(row), table::quote(keys.columns[c]->text(row)),
                       table::quote(keys.columns[c]->name));
    }
  }
  if (!labelled) return std::nullopt;
  return classes;
}

/// The row's place in `labels.class_lists`; nothing if it is not labelled.
std::optional<std::uint32_t> find_class_list(const LabelSpec& spec, Labels& labels,
                                             std::size_t row) {
  if (spec.class_key) {
    const table::Column& column = *labels.rows.columns[Labels::class_at];
    return column.is_word(row) ? std::optional(column.codes[row] - 1) : std::nullopt;
  }
  auto classes = read_indicators(labels.rows, row);
  if (!classes) return std::nullopt;
  labels.class_lists.push_back(std::move(*classes));
  return labels.class_lists.size() - 1;
}

/// A row may repeat an item, as each of its time windows does, but not contradict it.
bool is_new(Labels& labels, const Item& item) {
  const std::string id = labels.key(Labels::id_at, item);
  if (id.empty()) throw InputError("{}: this row has a class but no id", labels.where(item));
  if (!table::is_utf8(id)) require_utf8(id, labels.where(item));
  const std::size_t place = labels.ids.add(canonical(id));
  if (place == labels.items.size()) return true;
  const Item& first = labels.items[place];
  if (std::ranges::all_of(labels.rows.columns, [&](const table::SharedColumn& column) {
        return column->text(first.row) == column->text(item.row);
      })) {
    return false;
  }
  throw InputError(
      "{}: the id {} is also that of {} ({}), and the rows differ. Give each item one row; several "
      "classes go in one cell, with `separator`",
      labels.where(item), table::quote(id), labels.where(first), table::quote(labels.id(first)));
}

}  // namespace

Labels read_labels(const LabelSpec& spec, Files& files, std::vector<std::string>& notes) {
  Labels labels;
  std::vector<table::Table> pieces;
  for (const std::string& file : files.list(spec.source)) {
    const table::Table whole = files.read(spec.source, file);
    const std::vector<bool> blank = whole.empty_rows();
    labels.blank.insert(labels.blank.end(), blank.begin(), blank.end());
    pieces.push_back(cut_keys(spec, whole, file));
    if (pieces.size() == 1) labels.schema = describe_table(spec.source, spec.source.id, whole);
  }
  table::Table& keys = labels.rows = table::stack(std::move(pieces), Labels::indicators_at);
  for (const std::string& note : keys.notes) notes.push_back("The table of labels " + note + ".");
  if (spec.class_key) {
    const table::Column& column = *keys.columns[Labels::class_at];
    const std::optional<std::string>& separator = spec.class_key->separator;
    if (!separator) refuse_unsplit_lists(column, *spec.class_key);
    for (const std::string& cell : column.words) {
      const bool list = separator ? !separator->empty() : is_bracketed(cell);
      labels.class_lists.push_back(list ? split_list(cell, separator.value_or(","))
                                        : std::vector{cell});
    }
  }

  std::uint32_t number = 0, unlabelled = 0;
  for (std::uint32_t row = 0; row < keys.rows(); ++row) {
    if (labels.blank[row]) continue;
    ++number;
    const auto classes = find_class_list(spec, labels, row);
    if (!classes) {
      ++unlabelled;
      continue;
    }
    const Item item{row, number, *classes};
    if (spec.source.id && !is_new(labels, item)) continue;
    if (labels.items.size() == max_items) {
      throw InputError("{} has more than {} labelled items", keys.file(), max_items);
    }
    labels.items.push_back(item);
  }
  if (labels.items.empty()) throw InputError("{} has no labelled rows", keys.file());
  if (unlabelled > 0) {
    notes.push_back(fmt::format("Left out {} without a class.", count_of(unlabelled, "row")));
  }
  return labels;
}

}  // namespace modalfront::data
