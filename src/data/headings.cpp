#include "data/headings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "data/keys.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

using Places = std::vector<std::size_t>;
using Families = std::unordered_map<std::string_view, Places>;

Families families_of(std::span<const Heading> header) {
  Families families;
  for (std::size_t c = 0; c < header.size(); ++c) families[header[c].given].push_back(c);
  return families;
}

class HeadingFinder {
 public:
  HeadingFinder(const TableSchema& table, std::span<const Heading> other)
      : table_(table),
        other_(other),
        ours_(families_of(table.header)),
        theirs_(families_of(other)) {
    found_.places.resize(table.header.size());
    found_.by_order.resize(table.header.size());
  }

  Found find() && {
    Places unmatched;
    for (const auto& [given, family] : ours_) {
      if (family.size() > 1 || given.empty()) {
        match_family(given, family);
      } else if (!theirs_.contains(given)) {
        unmatched.push_back(family[0]);
      } else {
        found_.places[family[0]] = only_column(given);
      }
    }
    if (!unmatched.empty()) match_loosely(unmatched);
    return std::move(found_);
  }

 private:
  std::optional<std::size_t> only_column(std::string_view given) const {
    const auto entry = theirs_.find(given);
    if (entry == theirs_.end() || entry->second.size() > 1) return std::nullopt;
    return entry->second[0];
  }

  bool is_used(std::size_t c) const {
    return table_.header[c].use == Use::feature || (table_.id && table_.id->heading == c);
  }

  void match_family(std::string_view given, const Places& family) {
    // Written out by a program that numbers repeated names, as pandas and `show` do.
    if (std::ranges::any_of(family, [&](std::size_t c) {
          return table_.header[c].name != given && theirs_.contains(table_.header[c].name);
        })) {
      for (const std::size_t c : family) found_.places[c] = only_column(table_.header[c].name);
      return;
    }
    Places others = theirs_.contains(given) ? theirs_.at(given) : Places();
    if (given.empty() && family.size() == table_.header.size()) {
      others.resize(other_.size());  // Training had no names, so those here say nothing.
      std::iota(others.begin(), others.end(), 0);
    }
    std::size_t least = family.size();
    while (least > 0 && !is_used(family[least - 1])) --least;
    if (others.size() < least || others.size() > family.size()) return;
    for (std::size_t i = 0; i < others.size(); ++i) {
      found_.places[family[i]] = others[i];
      found_.by_order[family[i]] = others.size() > 1;
    }
  }

  /// Only where no other column on either side could be meant.
  void match_loosely(const Places& unmatched) {
    std::unordered_map<std::string, std::pair<Places, Places>> alike;
    for (const std::size_t c : unmatched) {
      alike[table::loose(table_.header[c].given)].first.push_back(c);
    }
    for (std::size_t c = 0; c < other_.size(); ++c) {
      if (other_[c].given.empty() || ours_.contains(other_[c].given)) continue;
      alike[table::loose(other_[c].given)].second.push_back(c);
    }
    for (const auto& [name, sides] : alike) {
      if (sides.first.size() == 1 && sides.second.size() == 1) {
        found_.places[sides.first[0]] = sides.second[0];
      }
    }
  }

  const TableSchema& table_;
  std::span<const Heading> other_;
  Families ours_, theirs_;
  Found found_;
};

}  // namespace

std::vector<Heading> headings_of(const table::Table& table) {
  std::vector<Heading> header;
  header.reserve(table.columns.size());
  for (const table::SharedColumn& column : table.columns) {
    header.push_back({column->name, column->given});
  }
  return header;
}

TableSchema describe_table(const Source& source, const std::optional<Key>& id,
                           const table::Table& first) {
  TableSchema schema{source.files, source.options, {}, false, headings_of(first)};
  schema.options.definitions.clear();  // They order the columns, which are found by name anyway.
  if (id) schema.id = IdSchema{{}, id->pattern};
  if (id && id->column) schema.id->heading = locate(first, *id->column, id->where);
  return schema;
}

std::size_t Found::count(std::span<const std::uint32_t> headings) const {
  return std::ranges::count_if(headings, [&](std::uint32_t c) { return places[c].has_value(); });
}

Found find_headings(const TableSchema& table, std::span<const Heading> other) {
  return HeadingFinder(table, other).find();
}

std::string explain_absence(const TableSchema& table, std::size_t heading,
                            std::span<const Heading> other) {
  const std::string& given = table.header[heading].given;
  const std::size_t ours = std::ranges::count(table.header, given, &Heading::given);
  const std::size_t theirs = std::ranges::count(other, given, &Heading::given);
  if (given.empty()) {
    const bool nameless = ours == table.header.size();
    return fmt::format(
        "{}{}, but the training table had {}; without names they are told apart only by their "
        "order, so give the same ones",
        count_of(nameless ? other.size() : theirs, "column"), nameless ? "" : " without a name",
        ours);
  }
  if (theirs > 0) {
    return fmt::format(
        "{} named {}, but the training table had {}; give as many, in the same order",
        count_of(theirs, "column"), table::quote(given), ours);
  }
  std::vector<std::string> names;
  const Families known = families_of(table.header);
  for (const Heading& each : other) {
    if (!known.contains(each.given)) names.push_back(each.name);
  }
  const std::string nearest = table::nearest(given, names);
  return fmt::format(
      "no column {}{}", table::quote(given),
      nearest.empty() ? "" : " (the nearest new name is " + table::quote(nearest) + ')');
}

}  // namespace modalfront::data
