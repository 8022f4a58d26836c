#include "data/sheet.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "data/headings.hpp"
#include "data/keys.hpp"
#include "data/stacking.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

table::SharedColumn as_nominal(const table::Column& column) {
  std::vector<std::string> cells(column.numbers.size());
  for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = column.text(row);
  return table::word_column(column.name, cells);
}

/// Reads a part's files. Its tables hold the id first, and then the chosen columns.
class SheetReader {
 public:
  SheetReader(const Spec& spec, Files& files, Sheet& sheet)
      : labels_(spec.labels), part_(*sheet.part), files_(files), sheet_(sheet) {
    id_ = part_.source.id;
    const bool same_rows = files.holds_labels(part_.source) && !labels_.source.id;
    if (!id_ && !part_.by_order && !same_rows) id_ = labels_.source.id;
    if (id_ && !labels_.source.id) {
      throw InputError("{}: this table has an `id`, so data.labels needs one too", id_->where);
    }
    if (!id_ && !part_.aggregate.empty()) {
      throw InputError("{}: `aggregate` needs an `id` that says which rows belong together",
                       part_.source.where);
    }
  }

  Rows read() {
    return stack_files(files_.list(part_.source), id_, part_.aggregate,
                       [this](const std::string& file) { return cut(file); });
  }

  bool has_ids() const { return id_.has_value(); }

  /// Where a column of the result comes from, and whether it is allowed.
  Feature describe(const table::SharedColumn& column) const {
    const bool numbers = column->words.empty() &&
                         column->declared.value_or(table::Type::number) == table::Type::number;
    const auto summary = summaries_.find(column->name);
    const auto [position, statistic] = numbers && summary != summaries_.end()
                                           ? summary->second
                                           : Origin{positions_.at(column->name), {}};
    return {column, position, false, allowed_[position], statistic};
  }

 private:
  using Origin = std::pair<std::size_t, std::optional<table::Statistic>>;

  /// Ids, labels, blocks and folds are never features, in the labels' file or by name in another.
  std::vector<bool> find_keys(const table::Table& whole) const {
    const std::vector<std::string> names = whole.names();
    table::ColumnIndex index(names);
    std::vector<bool> keys(names.size());
    const bool same_file = files_.holds_labels(part_.source);
    const auto exclude = [&](const Pick& pick) {
      if (!same_file && (pick.from.position != 0 || pick.to)) return;
      for (const std::size_t place : match(index, pick)) keys[place] = true;
    };
    for (const Key* key : label_keys(labels_)) {
      if (key->column) exclude({*key->column, std::nullopt, ""});
    }
    for (const Pick& pick : labels_.indicators) {
      if (same_file || pick.from.name.find_first_of("*?") == std::string::npos) exclude(pick);
    }
    if (id_ && id_->column) keys[locate(whole, *id_->column, id_->where)] = true;
    return keys;
  }

  void require_id(const table::Table& whole) const {
    if (part_.source.id || !id_ || files_.holds_labels(part_.source)) return;
    if (id_->column && id_->column->position == 0 && find_column(whole.names(), *id_->column))
      return;
    throw InputError(
        "{}: the labels have ids, so give this table an `id` too, or `join: order` if its rows are "
        "those of the labels in the same order",
        part_.source.where);
  }

  Rows cut(const std::string& file) {
    const table::Table whole = files_.read(part_.source, file);
    require_id(whole);
    const std::vector<bool> keys = find_keys(whole), chosen = select(whole, part_.columns),
                            except = select(whole, part_.except),
                            nominal = select(whole, part_.nominal);
    const bool first = sheet_.header.empty();
    if (first) {
      sheet_.header = whole.names();
      allowed_ = select(whole, part_.allow);
      sheet_.schema = describe_table(part_.source, id_, whole);
      sheet_.schema.aggregated = !part_.aggregate.empty();
    }
    table::Table piece = whole, others = whole;
    others.columns.clear();
    piece.columns = {id_ ? read_key(whole, file, *id_) : no_key(whole.rows())};
    for (std::size_t c = 0; c < whole.columns.size(); ++c) {
      const table::SharedColumn& column = whole.columns[c];
      if (keys[c] && first) sheet_.schema.header[c].use = Use::key;
      if (keys[c]) continue;
      others.columns.push_back(column);
      if (except[c] || (!part_.columns.empty() && !chosen[c])) continue;
      piece.columns.push_back(nominal[c] ? as_nominal(*column) : column);
      if (first) remember(column->name, c);
    }
    return {std::move(piece), others.empty_rows()};
  }

  void remember(const std::string& name, std::size_t position) {
    sheet_.schema.header[position].use = Use::feature;
    positions_.try_emplace(name, position);
    for (const table::Statistic statistic : part_.aggregate) {
      summaries_[fmt::format("{}_{}", name,
                             table::statistic_names[static_cast<std::size_t>(statistic)])] = {
          position, statistic};
    }
  }

  const LabelSpec& labels_;
  const Part& part_;
  Files& files_;
  Sheet& sheet_;
  std::optional<Key> id_;
  std::unordered_map<std::string, std::size_t> positions_;
  std::unordered_map<std::string, Origin> summaries_;
  std::vector<bool> allowed_;
};

}  // namespace

Sheet read_sheet(const Spec& spec, const GroupSpec& group, const Part& part, Files& files,
                 std::vector<std::string>& notes) {
  Sheet sheet;
  sheet.group = &group;
  sheet.part = &part;
  SheetReader reader(spec, files, sheet);
  Rows read = reader.read();
  table::Table& table = sheet.rows = std::move(read.table);
  sheet.empty = std::move(read.empty);
  if (reader.has_ids()) sheet.ids = table.columns[0];
  if (!files.holds_labels(part.source)) {
    for (const std::string& note : table.notes) {
      notes.push_back(fmt::format("{}: {} {}.", group.name, part.source.files[0], note));
    }
  }
  if (!part.aggregate.empty()) {
    notes.push_back(fmt::format("{}: aggregated {} into {}.", group.name,
                                count_of(read.windows, "row"), table.rows()));
  }

  std::vector<std::string> text;
  for (const table::SharedColumn& column : std::span(table.columns).subspan(1)) {
    const table::Type type = classify_or_refuse(table, *column);
    if (type == table::Type::text || type == table::Type::date) {
      text.push_back(table::quote(column->name));
      continue;
    }
    require_utf8(column->name, table.file());
    sheet.features.push_back(reader.describe(column));
    if (type == table::Type::nominal) {
      sheet.features.back().nominal = true;
      sheet.features.back().column = as_nominal(*column);
    }
  }
  if (!text.empty()) {
    notes.push_back(fmt::format("{}: left out {} of free text or dates: {}.", group.name,
                                count_of(text.size(), "column"), table::list_some(text)));
  }
  table.columns.clear();
  return sheet;
}

void gather(const Sheet& sheet, const Feature& feature, std::span<double> values) {
  constexpr double missing = std::numeric_limits<double>::quiet_NaN();
  const table::Column& column = *feature.column;
  for (std::size_t item = 0; item < values.size(); ++item) {
    const std::uint32_t row = sheet.row_of_item[item];
    if (row == no_row) {
      values[item] = missing;
    } else if (feature.nominal) {
      values[item] = column.is_word(row) ? column.codes[row] : missing;
    } else {
      values[item] =
          column.numbers[row] + 0.0;  // Makes -0 into 0, so equal values have equal bits.
    }
  }
}

}  // namespace modalfront::data
