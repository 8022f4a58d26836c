// Cuts delimited text into records and cells (RFC 4180, and what people write besides).
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace modalfront::table {

struct Record {
  /// Views of the text or of `unescaped`, without quotes and padding. A blank line has none.
  std::vector<std::string_view> cells;
  std::deque<std::string> unescaped;
  std::size_t bytes = 0;  ///< With the line end.
  std::size_t lines = 0;  ///< Line ends in it; after `open_quote`, those before the quote.
};

enum class Cut : std::uint8_t {
  done,
  needs_more,  ///< The record may go on after the text.
  open_quote,  ///< The file ends inside a quoted cell.
};

/// Cuts the first record off `text`, which is the rest of the file if `last`. A space as the
/// separator stands for any run of spaces and tabs. Gives up a little past `max_columns` cells.
Cut cut_record(std::string_view text, bool last, char separator, Record& record);

/// Counts LF, CR LF and a lone CR.
std::size_t count_line_ends(std::string_view text);

}  // namespace modalfront::table
