// Comparing and matching what people type. All text is UTF-8.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace modalfront::table {

/// Without spaces, tabs, line ends and no-break spaces at either end.
std::string_view trim(std::string_view text);

bool is_utf8(std::string_view text);

/// With accents composed (NFC), as Linux and Windows spell them and macOS file names do not.
std::string composed(std::string_view text);

/// Equal for texts that differ only in case, spaces, underscores or Unicode spelling.
std::string loose(std::string_view text);

/// In quotes, on one line and cut short, for a message.
std::string quote(std::string_view text);

/// "a, b, c and 4 more".
std::string list_some(std::span<const std::string> names, std::size_t most = 5);

/// The candidate that the fewest edits make of `word`; empty if there is none.
std::string nearest(std::string_view word, std::span<const std::string> candidates);

/// Whether `text` fits a pattern in which * is any run of characters and ? is any one.
bool fits_wildcards(std::string_view pattern, std::string_view text);

/// A regular expression in Perl's syntax.
class Pattern {
 public:
  /// Throws InputError, which starts with `where`.
  Pattern(const std::string& expression, const std::string& where);
  ~Pattern();

  /// Of the first match: its bracketed parts joined by "/", or all of it if it has none.
  std::optional<std::string> extract(std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace modalfront::table
