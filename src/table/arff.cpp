// WEKA's attribute-relation file format, dense and sparse.
#include <algorithm>
#include <set>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "table/builder.hpp"
#include "table/formats.hpp"

namespace modalfront::table {
namespace {

/// Hands out a file's lines, and each line's words. As in WEKA, commas and spaces both part words.
class ArffScanner {
 public:
  explicit ArffScanner(Input& input) : input_(input) {}

  /// Moves to the next line that is not blank or a comment.
  bool next_line() {
    do {
      input_.consume(std::exchange(taken_, 0));
      std::string_view text;
      std::size_t end = 0;
      do {
        text = input_.window();
        const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
        end = std::ranges::find_if(text, is_end) - text.begin();
        if (end > max_row_bytes)
          fail(fmt::format("the next line is over {} MB", max_row_bytes >> 20U));
      } while (end + 1 >= text.size() && input_.more());
      if (text.empty()) return false;
      taken_ = std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
      rest_ = text.substr(0, end);
      ++line;
    } while (peek() == '\n');
    return true;
  }

  /// The next word's first character, or a line feed if the line has no more.
  char peek() {
    while (!rest_.empty() && is_gap(rest_[0])) rest_.remove_prefix(1);
    return rest_.empty() || rest_[0] == '%' ? '\n' : rest_[0];
  }

  bool take(char brace) {
    if (peek() != brace) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// Valid until the next call.
  std::string_view word(std::string_view wanted) {
    const char first = peek();
    if (first == '\n' || first == '{' || first == '}') fail(fmt::format("expected {}", wanted));
    quoted = first == '\'' || first == '"';
    if (quoted) return unquote(first);
    const auto ends = [](char c) { return is_gap(c) || c == '{' || c == '}'; };
    const std::string_view found(rest_.begin(), std::ranges::find_if(rest_, ends));
    rest_.remove_prefix(found.size());
    return found;
  }

  [[noreturn]] void fail(std::string_view complaint) const {
    throw InputError("{}:{}: {}", input_.name(), line, complaint);
  }

  std::size_t line_bytes() const { return taken_; }

  std::size_t line = 0;
  bool quoted = false;  ///< The last word was.

 private:
  static bool is_gap(char c) { return c == ',' || static_cast<unsigned char>(c) <= ' '; }

  /// A backslash before any other character stays, since it is then part of a Windows path.
  std::string_view unquote(char mark) {
    constexpr std::string_view escaped = "\\'\"%nrt", meant = "\\'\"%\n\r\t";
    scratch_.clear();
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      if (rest_[i] == mark) {
        rest_.remove_prefix(i + 1);
        return scratch_;
      }
      const bool escapes = rest_[i] == '\\' && i + 1 < rest_.size() &&
                           escaped.find(rest_[i + 1]) != std::string_view::npos;
      scratch_ += escapes ? meant[escaped.find(rest_[++i])] : rest_[i];
    }
    fail("a closing quote is missing");
  }

  Input& input_;
  std::size_t taken_ = 0;
  std::string_view rest_;
  std::string scratch_;
};

struct Attribute {
  std::string name;
  Type type = Type::number;
  std::set<std::string, std::less<>> values;  ///< If nominal.
  std::string omitted = "0";                  ///< What a sparse row means by leaving it out.
  bool boolean = false;                       ///< Nominal {0, 1} or {true, false}.
};

Attribute read_attribute(ArffScanner& scanner) {
  Attribute attribute;
  attribute.name = scanner.word("the attribute's name");
  if (scanner.take('{')) {
    attribute.type = Type::nominal;
    while (!scanner.take('}')) {
      const std::string_view value = scanner.word("a value or '}'");
      if (attribute.values.empty()) attribute.omitted = value;
      attribute.values.emplace(value);
    }
    attribute.boolean = std::ranges::all_of(attribute.values, [](const std::string& value) {
      return value == "0" || value == "1" || parse_boolean(value);
    });
    return attribute;
  }
  const std::string type = loose(scanner.word("the attribute's type"));
  if (type == "string" || type == "date") {
    attribute.type = type == "date" ? Type::date : Type::text;
  } else if (type == "relational") {
    scanner.fail("relational attributes are not read; give each window a row, and use `aggregate`");
  } else if (type != "numeric" && type != "real" && type != "integer") {
    scanner.fail(
        fmt::format("the attribute {} has the type {}, which must be numeric, string, date or "
                    "a list of values such as {{a, b}}",
                    quote(attribute.name), quote(type)));
  }
  return attribute;
}

std::vector<Attribute> read_arff_header(ArffScanner& scanner, const std::string& file) {
  std::vector<Attribute> attributes;
  while (scanner.next_line()) {
    const std::string keyword = loose(scanner.word("@attribute or @data"));
    if (keyword == "@data") {
      if (attributes.empty()) scanner.fail("@data comes before any @attribute");
      return attributes;
    }
    if (keyword == "@attribute") {
      attributes.push_back(read_attribute(scanner));
      check_shape(file, 0, attributes.size());
    } else if (keyword != "@relation") {
      scanner.fail(fmt::format("expected @attribute or @data, not {}", quote(keyword)));
    }
  }
  scanner.fail("the file ends before @data");
}

class ArffRows {
 public:
  ArffRows(ArffScanner& scanner, const std::vector<Attribute>& attributes, Builder& builder)
      : scanner_(scanner), attributes_(attributes), builder_(builder) {}

  void read_dense() {
    for (std::size_t c = 0; c < attributes_.size(); ++c) {
      if (scanner_.peek() == '\n') {
        scanner_.fail(
            fmt::format("this row has {} values, but there are {} attributes; write ? for "
                        "a missing one",
                        c, attributes_.size()));
      }
      read_value(c);
    }
  }

  void read_sparse() {
    std::size_t next = 0;
    while (!scanner_.take('}')) {
      const std::string_view text = scanner_.word("an index or '}'");
      std::size_t index = 0;
      const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), index);
      if (error != std::errc() || stop != text.data() + text.size() || index < next ||
          index >= attributes_.size()) {
        scanner_.fail(fmt::format("{} is no index here: they must rise, from 0 to at most {}",
                                  quote(text), attributes_.size() - 1));
      }
      while (next < index) add_omitted(next++);
      read_value(next++);
    }
    while (next < attributes_.size()) add_omitted(next++);
  }

 private:
  void read_value(std::size_t c) {
    const std::string_view value = scanner_.word("a value");
    const Attribute& attribute = attributes_[c];
    if (value == "?" && !scanner_.quoted) return builder_.add_missing(c);
    if (attribute.type == Type::nominal && !attribute.values.contains(value)) {
      scanner_.fail(fmt::format("{} is not among the values that the attribute {} declares",
                                quote(value), quote(attribute.name)));
    }
    add(c, value);
  }

  void add_omitted(std::size_t c) {
    const Attribute& attribute = attributes_[c];
    if (attribute.type == Type::text || attribute.type == Type::date)
      return builder_.add_missing(c);
    add(c, attribute.omitted);
  }

  void add(std::size_t c, std::string_view value) {
    if (attributes_[c].type == Type::nominal && !attributes_[c].boolean)
      return builder_.add_word(c, value);
    builder_.add(c, value);
  }

  ArffScanner& scanner_;
  const std::vector<Attribute>& attributes_;
  Builder& builder_;
};

}  // namespace

Table read_arff(Input& input, const ReadOptions& options) {
  ArffScanner scanner(input);
  const std::vector<Attribute> attributes = read_arff_header(scanner, input.name());
  std::vector<std::string> names;
  names.reserve(attributes.size());
  for (const Attribute& attribute : attributes) names.push_back(attribute.name);
  Builder builder(input.name(), std::move(names), options);
  for (std::size_t c = 0; c < attributes.size(); ++c) {
    if (attributes[c].type == Type::number) {
      builder.declare_numbers(c);
    } else if (!attributes[c].boolean) {
      builder.keep_words(c, attributes[c].type);
    }
  }

  if (options.names_only) return builder.finish();

  ArffRows rows(scanner, attributes, builder);
  bool weighted = false;
  for (bool first = true; scanner.next_line(); first = false) {
    builder.begin_row(scanner.line);
    if (scanner.take('{')) {
      rows.read_sparse();
    } else {
      if (first)
        builder.expect(input.remaining() / std::max(scanner.line_bytes(), 2 * attributes.size()) *
                       9 / 8);
      rows.read_dense();
    }
    if (scanner.take('{')) {
      scanner.word("the row's weight");
      weighted = true;
      if (!scanner.take('}')) scanner.fail("expected '}' after the row's weight");
    }
    if (scanner.peek() != '\n') {
      scanner.fail(
          fmt::format("this row has more values than the {} attributes; put quotes around a "
                      "value with a space or comma in it",
                      attributes.size()));
    }
  }
  Table table = builder.finish();
  if (weighted) table.notes.emplace_back("has row weights, which are ignored");
  return table;
}

}  // namespace modalfront::table
