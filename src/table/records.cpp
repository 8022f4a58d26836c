#include "table/records.hpp"

#include <bit>
#include <cstring>

#include "modalfront/table/table.hpp"

namespace modalfront::table {
namespace {

/// The first separator or line end, or else `end`. Looks at eight bytes at a time.
const char* find_cell_end(const char* at, const char* end, char separator) {
  const char other = separator == ' ' ? '\t' : separator;
  if constexpr (std::endian::native == std::endian::little) {
    constexpr std::uint64_t ones = 0x0101010101010101ULL;
    for (; end - at >= 8; at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, at, 8);
      const std::uint64_t same = word ^ (ones * static_cast<unsigned char>(separator));
      // The lowest flag is always right: a separator, or a control byte up to CR.
      const std::uint64_t flags =
          (((same - ones) & ~same) | ((word - ones * ('\r' + 1)) & ~word)) & (ones << 7U);
      if (flags != 0) {
        at += std::countr_zero(flags) / 8;
        break;
      }
    }
  }
  while (at != end && *at != separator && *at != '\n' && *at != '\r' && *at != other) ++at;
  return at;
}

/// The quote that closes a cell whose text starts at `at`, or else `end`.
const char* find_closing_quote(const char* at, const char* end) {
  for (; at != end; ++at) {
    if (*at != '"') continue;
    if (at + 1 == end || at[1] != '"') break;
    ++at;
  }
  return at;
}

std::string_view unescape(std::string_view inside, std::string_view after, Record& record) {
  if (after.empty() && inside.find_first_of("\"\r") == std::string_view::npos) return inside;
  std::string& cell = record.unescaped.emplace_back();
  for (std::size_t i = 0; i < inside.size(); ++i) {
    cell += inside[i] == '\r' ? '\n' : inside[i];
    if (inside[i] == '"' || inside.substr(i, 2) == "\r\n") ++i;
  }
  return cell += after;
}

}  // namespace

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) ++count;
  }
  return count;
}

Cut cut_record(std::string_view text, bool last, char separator, Record& record) {
  record.cells.clear();
  record.unescaped.clear();
  record.lines = 0;
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto is_padding = [&](char c) { return c == ' ' || (c == '\t' && separator != '\t'); };
  const auto take_bare = [&] {
    const char* start = at;
    const char* stop = at = find_cell_end(at, end, separator);
    while (stop != start && is_padding(stop[-1])) --stop;
    return std::string_view(start, stop);
  };
  const auto at_line_end = [&] { return at == end || *at == '\n' || *at == '\r'; };

  while (record.cells.size() <= max_columns + 1) {
    while (at != end && is_padding(*at)) ++at;
    if (at_line_end() && (record.cells.empty() || separator == ' ')) break;
    if (at != end && *at == '"') {
      const char* closing = find_closing_quote(at + 1, end);
      if (closing == end) return last ? Cut::open_quote : Cut::needs_more;
      const std::string_view inside(at + 1, closing);
      record.lines += count_line_ends(inside);
      at = closing + 1;
      record.cells.push_back(unescape(inside, take_bare(), record));
    } else {
      record.cells.push_back(take_bare());
    }
    if (at_line_end()) break;
    ++at;
  }
  if (!last && end - at < 2) return Cut::needs_more;
  if (at != end) {
    at += *at == '\r' && at + 1 != end && at[1] == '\n' ? 2 : 1;
    ++record.lines;
  }
  record.bytes = at - text.data();
  return Cut::done;
}

}  // namespace modalfront::table
