#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace modalfront::report {
namespace {

bool is_control(char letter) { return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7f; }

}  // namespace

std::string one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, is_control, ' ');
  return line;
}

std::string escape_markup(std::string_view text, bool keep_layout) {
  std::string escaped;
  for (const char letter : text) {
    switch (letter) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      case '\t':
      case '\n':
        escaped += keep_layout ? letter : ' ';
        break;
      default:
        escaped += is_control(letter) ? ' ' : letter;
    }
  }
  return escaped;
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (is_control(letter)) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(letter));
      continue;
    }
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

std::size_t display_width(std::string_view text) {
  // fmt knows which characters are wide, but tells only through the padding that it adds.
  const std::size_t field = text.size();
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  std::istringstream words(one_line(text));
  std::size_t used = 0;
  for (std::string word; words >> word;) {
    const std::size_t length = display_width(word);
    if (lines.empty() || used + 1 + length > width) {
      lines.push_back(word);
      used = length;
    } else {
      lines.back() += ' ' + word;
      used += 1 + length;
    }
  }
  return lines;
}

std::string list_in_words(std::span<const std::string> names, std::size_t most) {
  const std::size_t shown = names.size() > most ? most - 1 : names.size();
  std::string list;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) list += i + 1 == names.size() ? " and " : ", ";
    list += names[i];
  }
  return shown == names.size() ? list : fmt::format("{} and {} more", list, names.size() - shown);
}

}  // namespace modalfront::report
