#include "modalfront/table/text.hpp"

#include <fmt/ranges.h>

#include <unicode/normalizer2.h>
#include <unicode/regex.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "modalfront/core/error.hpp"

namespace modalfront::table {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

icu::UnicodeString to_unicode(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

/// Bytes that are not UTF-8 stay as they are, so that texts that differ in them still differ.
std::string normalise(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  if (is_ascii(text) || !is_utf8(text)) return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = form(status);
  if (U_FAILURE(status)) throw std::runtime_error("ICU's data is not installed");
  std::string result;
  return normaliser->normalize(to_unicode(text), status).toUTF8String(result);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break = "\xC2\xA0";
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty()) {
    if (blank(text.front())) {
      text.remove_prefix(1);
    } else if (blank(text.back())) {
      text.remove_suffix(1);
    } else if (text.starts_with(no_break)) {
      text.remove_prefix(2);
    } else if (text.ends_with(no_break)) {
      text.remove_suffix(2);
    } else {
      break;
    }
  }
  return text;
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string composed(std::string_view text) {
  return normalise(text, icu::Normalizer2::getNFCInstance);
}

std::string loose(std::string_view text) {
  std::string result = normalise(text, icu::Normalizer2::getNFKCCasefoldInstance);
  std::erase_if(result, [](char c) { return c == '_' || static_cast<unsigned char>(c) <= ' '; });
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 120;
  std::string shown;
  to_unicode(text.substr(0, longest)).toUTF8String(shown);
  std::ranges::replace_if(
      shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

std::string list_some(std::span<const std::string> names, std::size_t most) {
  if (names.size() <= most) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.first(most), ", "), names.size() - most);
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t compared = 100;
  const std::string wanted = loose(word).substr(0, compared);
  std::string best;
  std::size_t least = SIZE_MAX;
  for (const std::string& candidate : candidates) {
    const std::string other = loose(candidate).substr(0, compared);
    // An abbreviation is as near as a slip of one letter.
    const bool begins = wanted.size() > 2 && other.size() > 2 && wanted != other &&
                        (other.starts_with(wanted) || wanted.starts_with(other));
    const std::size_t distance = begins ? 1 : edit_distance(wanted, other);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

bool fits_wildcards(std::string_view pattern, std::string_view text) {
  std::size_t p = 0, t = 0, star = std::string_view::npos, resume = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      resume = t;
    } else if (p < pattern.size() && pattern[p] == '?') {
      ++p;
      ++t;
      while (t < text.size() && U8_IS_TRAIL(text[t])) ++t;
    } else if (p < pattern.size() && pattern[p] == text[t]) {
      ++p;
      ++t;
    } else if (star != std::string_view::npos) {
      p = star + 1;
      t = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

struct Pattern::State {
  UErrorCode status = U_ZERO_ERROR;
  icu::RegexMatcher matcher;
  std::string label;

  explicit State(const std::string& expression) : matcher(to_unicode(expression), 0, status) {}
};

Pattern::Pattern(const std::string& expression, const std::string& where)
    : state_(std::make_unique<State>(expression)) {
  state_->label = fmt::format("{}: the pattern {}", where, quote(expression));
  if (U_FAILURE(state_->status)) {
    throw InputError("{} is not a regular expression ({})", state_->label,
                     u_errorName(state_->status));
  }
  state_->matcher.setTimeLimit(200, state_->status);  // Counts steps, so it is the same everywhere.
}

Pattern::~Pattern() = default;

std::optional<std::string> Pattern::extract(std::string_view text) {
  auto& [status, matcher, label] = *state_;
  const icu::UnicodeString input = to_unicode(text);
  const bool found = matcher.reset(input).find(status) != 0;
  if (U_FAILURE(status)) {
    throw InputError("{} takes too long on {}; avoid nested repeats", label, quote(text));
  }
  if (!found) return std::nullopt;
  std::string result;
  for (std::int32_t part = std::min(1, matcher.groupCount()); part <= matcher.groupCount();
       ++part) {
    const icu::UnicodeString piece = matcher.group(part, status);
    if (!result.empty() && piece.length() > 0) result += '/';
    piece.toUTF8String(result);
  }
  return result;
}

}  // namespace modalfront::table
