// Users' names are arbitrary text. These functions keep them text in each format.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "modalfront/core/counts.hpp"

namespace modalfront::report {

/// With a space for each control character.
std::string one_line(std::string_view text);

/// Safe in the content or a quoted attribute of HTML and SVG. Control characters become spaces;
/// tabs and line feeds stay if `keep_layout`.
std::string escape_markup(std::string_view text, bool keep_layout = false);

/// A user's name in a sentence, where it could pass for a word.
inline std::string in_quotes(const std::string& name) { return "“" + name + "”"; }

/// A JSON string, with its quotes.
std::string json_string(std::string_view text);

/// The terminal columns that the text takes.
std::size_t display_width(std::string_view text);

/// The words in lines of at most `width` terminal columns, as far as they allow.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

/// "a", "a and b", "a, b and c"; past `most` names, "a, b and 7 more".
std::string list_in_words(std::span<const std::string> names, std::size_t most = 6);

}  // namespace modalfront::report
