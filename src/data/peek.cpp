#include <fmt/ranges.h>

#include <algorithm>

#include "data/assign.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

table::ReadOptions overridden(table::ReadOptions options, const table::ReadOptions& wishes) {
  if (wishes.separator) options.separator = wishes.separator;
  if (wishes.decimal) options.decimal = wishes.decimal;
  if (wishes.skip) options.skip = wishes.skip;
  if (wishes.header) options.header = wishes.header;
  if (!wishes.encoding.empty()) options.encoding = wishes.encoding;
  if (!wishes.dataset.empty()) options.dataset = wishes.dataset;
  options.missing.insert(options.missing.end(), wishes.missing.begin(), wishes.missing.end());
  options.pad = options.pad || wishes.pad;
  return options;
}

bool has_names(std::span<const Heading> header) {
  return std::ranges::any_of(header, [](const Heading& each) { return !each.given.empty(); });
}

}  // namespace

const Peeker::Attempt& Peeker::attempt(const table::ReadOptions& options) {
  const auto known = std::ranges::find(attempts_, options, &Attempt::options);
  if (known != attempts_.end()) return *known;
  Attempt& made = attempts_.emplace_back();
  table::ReadOptions briefly = made.options = options;
  briefly.names_only = true;
  try {
    made.start = table::read(file_.path, briefly);
  } catch (const InputError& error) {
    made.failure = error.what();
  }
  return made;
}

Look Peeker::look(const TableSchema& table, std::span<const std::uint32_t> needed) {
  table::ReadOptions own = table.options, plain;
  plain.missing = own.missing;
  own.one_item = plain.one_item = table.id && !table.id->heading;
  std::optional<Look> best;
  std::string failure;
  for (const table::ReadOptions& base : {own, plain}) {
    table::ReadOptions options = overridden(base, request_.options);
    const Attempt* tried = &attempt(options);
    // One row, or names that are numbers, do not show whether there is a header; training does.
    const bool named = has_names(table.header);
    if (tried->failure.empty() && !options.header &&
        named != has_names(headings_of(tried->start)) && (named || tried->start.rows() == 0)) {
      options.header = named ? 1 : 0;
      tried = &attempt(options);
    }
    if (failure.empty()) failure = tried->failure;
    if (!tried->failure.empty()) continue;
    Look look{options, headings_of(tried->start), tried->start.notes, {}};
    look.found = find_headings(table, look.header);
    if (look.found.count(needed) == needed.size()) return look;
    if (!best || look.found.count(needed) > best->found.count(needed)) best = std::move(look);
  }
  if (!best || (!failure.empty() && best->found.count(needed) == 0))
    throw InputError("{}", failure);
  return std::move(*best);
}

void require_headings(const NewFile& file, const Look& look, const TableSchema& table,
                      std::span<const std::uint32_t> needed) {
  std::vector<std::string> lacking;
  std::size_t first = 0;
  for (const std::uint32_t c : needed) {
    if (look.found.places[c]) continue;
    if (lacking.empty()) first = c;
    lacking.push_back(table::quote(table.header[c].name));
  }
  if (lacking.empty()) return;
  throw InputError(
      "{} has {}. The model needs {} as in {}; a column whose values are unknown may be empty{}{}",
      file.path.string(), explain_absence(table, first, look.header), table::list_some(lacking),
      table.files[0], look.notes.empty() ? "" : ". The file ", fmt::join(look.notes, " and "));
}

}  // namespace modalfront::data
