#include "table/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

namespace modalfront::table {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t leading_digits(std::string_view text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
}

/// Moves the whole part of a number from `text` to `plain`, less well-placed thousands marks.
void take_whole_part(std::string_view& text, std::string_view thousands, std::string& plain) {
  const std::size_t first = leading_digits(text);
  const bool may_group = first >= 1 && first <= 3 && text.front() != '0';
  plain += text.substr(0, first);
  text.remove_prefix(first);
  if (!may_group) return;
  const std::array<std::string_view, 6> group_marks{thousands,      " ", "\xC2\xA0",
                                                    "\xE2\x80\xAF", "'", "\xE2\x80\x99"};
  for (const std::string_view mark : group_marks) {
    if (mark.empty() || !text.starts_with(mark)) continue;
    while (text.starts_with(mark) && leading_digits(text.substr(mark.size())) == 3) {
      plain += text.substr(mark.size(), 3);
      text.remove_prefix(mark.size() + 3);
    }
    return;
  }
}

}  // namespace

std::optional<double> parse_number(std::string_view text, Marks marks) {
  if (marks == Marks::unsure) {
    const auto point = parse_number(text, Marks::point), comma = parse_number(text, Marks::comma);
    return point && comma && *point != *comma ? std::nullopt : parse_number(text, Marks::plain);
  }
  constexpr std::string_view minus = "\xE2\x88\x92";
  thread_local std::string plain;
  plain.clear();
  if (text.starts_with('-') || text.starts_with(minus)) {
    plain = "-";
    text.remove_prefix(text.starts_with('-') ? 1 : minus.size());
  } else if (text.starts_with('+')) {
    text.remove_prefix(1);
  }
  if (text.empty() || text.starts_with('-')) return std::nullopt;
  if (text == "\xE2\x88\x9E") text = "inf";  // As Java's number formats write it.
  take_whole_part(text, marks == Marks::comma ? "." : marks == Marks::point ? "," : "", plain);
  if (marks == Marks::comma) {
    if (text.starts_with('.')) return std::nullopt;
    if (text.starts_with(',')) {
      plain += '.';
      text.remove_prefix(1);
    }
  }
  plain += text;
  double value = 0;
  if (!parse_plain(plain, value)) return std::nullopt;
  return value;
}

std::string spell(double value) {
  const bool whole = std::abs(value) < 1e18 && value == std::floor(value);
  return whole ? fmt::format("{}", static_cast<std::int64_t>(value)) : fmt::format("{}", value);
}

bool could_be_number(std::string_view text) {
  return parse_number(text, Marks::point) || parse_number(text, Marks::comma);
}

bool equals_lowered(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, [](char c, char wanted) {
    return (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) == wanted;
  });
}

bool means_missing(std::string_view text) {
  if (text.size() > 4) return false;
  constexpr std::array<std::string_view, 10> spellings{"",     "?",    "n/a", "nan",  "-nan",
                                                       "null", "#n/a", "#na", "<na>", "\\n"};
  return text == "NA" || std::ranges::any_of(spellings, [&](std::string_view spelling) {
           return equals_lowered(text, spelling);
         });
}

bool may_mean_missing(std::string_view text) {
  constexpr std::array<std::string_view, 10> spellings{
      "none", "na", "n.a.", "nil", "missing", "-", "--", ".", "\xE2\x80\x93", "\xE2\x80\x94"};
  return std::ranges::any_of(
      spellings, [&](std::string_view spelling) { return equals_lowered(text, spelling); });
}

std::optional<bool> parse_boolean(std::string_view text) {
  if (equals_lowered(text, "true")) return true;
  if (equals_lowered(text, "false")) return false;
  return std::nullopt;
}

}  // namespace modalfront::table
