// What the text of one cell means.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace modalfront::table {

/// How a file writes its numbers. With a known decimal mark, the other one may group thousands.
enum class Marks : std::uint8_t {
  plain,   ///< A decimal point; nothing shows what 1,234 would mean.
  point,   ///< 1,234.5
  comma,   ///< 1.234,5
  unsure,  ///< Nothing shows what 1.234 would mean either.
};

/// All of the text as C writes a number, if a double holds it. NaN counts.
inline bool parse_plain(std::string_view text, double& value) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return stop == end && error == std::errc();
}

/// Also takes a plus or a typographic minus, the file's marks, and spaces between thousands.
std::optional<double> parse_number(std::string_view text, Marks marks);

/// The shortest text that reads back as the number; a whole one has no exponent.
std::string spell(double value);

/// A number with either decimal mark.
bool could_be_number(std::string_view text);

/// Nothing, NA, NaN, null, ? and the like.
bool means_missing(std::string_view text);

/// None, a dash and the like: missing among numbers, but a value among words.
bool may_mean_missing(std::string_view text);

std::optional<bool> parse_boolean(std::string_view text);

/// Equal but for the case of ASCII letters; `lower` has no capitals.
bool equals_lowered(std::string_view text, std::string_view lower);

}  // namespace modalfront::table
