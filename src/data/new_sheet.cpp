#include "data/new_sheet.hpp"

#include <algorithm>
#include <set>

#include "data/keys.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/recast.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

class NewSheetReader {
 public:
  NewSheetReader(NewSheet& sheet, const NewTables& request)
      : sheet_(sheet), schema_(*sheet.schema), request_(request) {
    for (const auto& [heading, nominal] : sheet.fields) {
      if (needed_.empty() || needed_.back() != heading) needed_.push_back(heading);
    }
  }

  void read(std::vector<std::string>& notes) {
    std::vector<std::string> names;
    for (const NewFile& file : sheet_.files) {
      if (!files_.try_emplace(file.name, &file).second) {
        throw InputError("{} is named twice", file.name);
      }
      names.push_back(file.name);
    }
    std::optional<Key> path;
    if (schema_.id && !schema_.id->heading && request_.id.empty()) path = key_at(std::nullopt);
    sheet_.rows = stack_files(names, path, sheet_.statistics,
                              [this](const std::string& name) { return cut(*files_.at(name)); });
    const std::string& file = sheet_.rows.table.file();
    for (const std::string& note : layout_notes_)
      notes.push_back(fmt::format("{} {}.", file, note));
    if (by_order_) {
      notes.push_back(fmt::format(
          "{}: columns with no name or the same name were matched by their order.", file));
    }
    for (const auto& [heading, words] : unseen_) {
      notes.push_back(fmt::format(
          "{}: in column {}, training never saw {}, which counts as none of the known categories.",
          file, table::quote(schema_.header[heading].name),
          table::list_some(std::vector(words.begin(), words.end()))));
    }
  }

 private:
  Key key_at(std::optional<std::size_t> place) const {
    Key key{{}, schema_.id ? schema_.id->pattern : "", {}, "the model's id (see --id)"};
    if (place) key.column = table::ColumnRef{"", static_cast<std::int64_t>(*place) + 1};
    return key;
  }

  std::optional<Key> find_id(const NewFile& file, const Look& look) {
    if (!request_.id.empty()) {
      std::vector<std::string> names;
      names.reserve(look.header.size());
      for (const Heading& each : look.header) names.push_back(each.name);
      if (const auto place = table::find_column(names, {request_.id})) {
        sheet_.has_chosen_id = true;
        Key key = key_at(place);
        key.pattern.clear();
        return key;
      }
    }
    if (!schema_.id) return std::nullopt;
    if (!schema_.id->heading) return key_at(std::nullopt);
    if (const auto place = look.found.places[*schema_.id->heading]) return key_at(place);
    if (!schema_.aggregated && sheet_.files.size() == 1) return std::nullopt;
    throw InputError("{} has {}. That was the id; name another with --id", file.path.string(),
                     explain_absence(schema_, *schema_.id->heading, look.header));
  }

  /// The options that read the fields and the keys, and no other column.
  table::ReadOptions narrow(const Look& look, const std::optional<Key>& id) const {
    table::ReadOptions options = look.options;
    std::set<std::size_t> only;
    if (id && id->column) {
      only.insert(id->column->position - 1);
      options.verbatim.push_back(*id->column);
    }
    for (std::size_t c = 0; c < schema_.header.size(); ++c) {
      if (schema_.header[c].use == Use::key && look.found.places[c])
        only.insert(*look.found.places[c]);
    }
    for (const auto& [heading, nominal] : sheet_.fields) {
      only.insert(*look.found.places[heading]);
      // Categories that were numbers are read as numbers again, with the file's decimal mark.
      if (nominal && !table::spell_numbers(schema_.header[heading].categories)) {
        options.verbatim.push_back(*key_at(look.found.places[heading]).column);
      }
    }
    options.only.assign(only.begin(), only.end());
    return options;
  }

  table::SharedColumn as_categories(const table::Table& whole, const table::Column& column,
                                    std::uint32_t heading) {
    table::Dictionary distinct;
    std::vector<std::uint32_t> places(whole.rows());
    distinct.add("");
    for (std::size_t row = 0; row < places.size(); ++row)
      places[row] = distinct.add(column.text(row));
    const std::vector<std::string> words = distinct.take_words();
    auto spellings = table::respell(words, schema_.header[heading].categories);
    spellings[0] = "";
    for (std::size_t w = 0; w < words.size(); ++w) {
      if (spellings[w]) continue;
      require_utf8(words[w], whole.file());
      unseen_[heading].insert(table::quote(words[w]));
      spellings[w] = words[w];
    }
    std::vector<std::string> cells;
    cells.reserve(places.size());
    for (const std::uint32_t place : places) cells.push_back(*spellings[place]);
    return table::word_column(column.name, cells);
  }

  Rows cut(const NewFile& file) {
    const Look look = Peeker(file, request_).look(schema_, needed_);
    require_headings(file, look, schema_, needed_);
    std::optional<Key> id = find_id(file, look);
    if (&file != sheet_.files.data() && id.has_value() != sheet_.has_ids) {
      throw InputError("only one of {} and {} has the column {}", sheet_.files[0].name, file.name,
                       table::quote(request_.id));
    }
    sheet_.has_ids = id.has_value();
    const table::ReadOptions options = narrow(look, id);
    const table::Table whole = table::read(file.path, options);
    const auto kept = [&](std::size_t place) {
      return std::ranges::lower_bound(options.only, place) - options.only.begin();
    };
    if (id && id->column) id->column->position = kept(id->column->position - 1) + 1;
    layout_notes_.insert(whole.notes.begin(), whole.notes.end());

    table::Table piece = whole;
    piece.columns = {id ? read_key(whole, file.name, *id) : no_key(whole.rows())};
    for (const auto& [heading, nominal] : sheet_.fields) {
      const table::SharedColumn& cells = whole.columns[kept(*look.found.places[heading])];
      table::SharedColumn column =
          nominal ? as_categories(whole, *cells, heading) : table::as_numbers(whole, cells);
      // Files are stacked by name, and may each spell it their own way.
      if (sheet_.files.size() > 1) {
        const auto renamed = std::make_shared<table::Column>(*column);
        renamed->name = fmt::format("{}", piece.columns.size());
        column = renamed;
      }
      piece.columns.push_back(std::move(column));
      by_order_ = by_order_ || look.found.by_order[heading];
    }
    std::vector<bool> empty = piece.empty_rows(1), blank = whole.empty_rows();
    for (std::size_t row = 0; row < empty.size(); ++row) {
      if (whole.has_more[row]) empty[row] = blank[row] = false;
    }
    sheet_.blank.insert(sheet_.blank.end(), blank.begin(), blank.end());
    return {std::move(piece), std::move(empty)};
  }

  NewSheet& sheet_;
  const TableSchema& schema_;
  const NewTables& request_;
  std::vector<std::uint32_t> needed_;
  std::map<std::string, const NewFile*> files_;
  std::map<std::uint32_t, std::set<std::string>> unseen_;
  std::set<std::string> layout_notes_;
  bool by_order_ = false;
};

}  // namespace

void read_new_sheet(NewSheet& sheet, const NewTables& request, std::vector<std::string>& notes) {
  NewSheetReader(sheet, request).read(notes);
}

}  // namespace modalfront::data
