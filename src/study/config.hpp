// YAML as a plain tree that knows where each value came from, and strict ways to read it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace modalfront::study::config {

/// Every way of reading a node throws InputError, with `where` and `path`, if it does not fit.
struct Node {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string scalar;
  bool quoted = false;
  std::vector<Node> children;
  std::string key;    ///< In its map.
  std::string path;   ///< Such as "search.population".
  std::string where;  ///< "file:line", or the --set that gave it.

  /// Requires a map that has no key but these.
  void allow(std::span<const std::string_view> keys) const;
  void allow(std::initializer_list<std::string_view> keys) const {
    allow(std::span(keys.begin(), keys.size()));
  }
  const Node* find(std::string_view name) const;
  const Node& at(std::string_view name) const;
  /// The entries of a map that is not empty.
  std::span<const Node> entries() const;
  /// The members of a list; anything else is a list of one.
  std::span<const Node> items() const;

  const std::string& text() const;
  std::vector<std::string> texts() const;
  std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  double number(double least, double most) const;
  bool flag() const;
  /// The place of its text among the choices.
  std::size_t choice(std::span<const std::string_view> choices) const;
  std::size_t choice(std::initializer_list<std::string_view> choices) const {
    return choice(std::span(choices.begin(), choices.size()));
  }

  /// Throws "WHERE: PATH `complaint`".
  [[noreturn]] void fail(std::string_view complaint) const;
  /// Throws "WHERE: PATH must be `wanted`, not WHAT IT IS".
  [[noreturn]] void must_be(std::string_view wanted) const;
};

/// `origin` names the text in messages.
Node parse(std::string_view text, const std::string& origin);
Node load(const std::filesystem::path& file);

/// Applies KEY=VALUE. The key's parts are map keys, or a list member's `name` or number from 1. The
/// value is YAML; an empty one removes the key.
void override_key(Node& root, const std::string& assignment);

/// As YAML, starting at column 0.
std::string emit(const Node& node);

/// Text as a YAML scalar that reads back as the same text, also inside brackets.
std::string scalar(std::string_view text);

/// "[a, b]".
std::string flow_list(std::span<const std::string> texts);

}  // namespace modalfront::study::config
