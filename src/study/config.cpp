#include "study/config.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::study::config {
namespace {

template <class Number>
bool parse_all(std::string_view text, Number& value) {
  text = table::trim(text);
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && stop == text.data() + text.size();
}

std::string nearest_of(std::string_view word, std::span<const std::string_view> candidates) {
  return table::nearest(word, std::vector<std::string>(candidates.begin(), candidates.end()));
}

}  // namespace

void Node::fail(std::string_view complaint) const {
  throw InputError("{}: {} {}", where, path.empty() ? "the file" : path, complaint);
}

void Node::must_be(std::string_view wanted) const {
  const std::string found = kind == Kind::scalar ? table::quote(scalar)
                            : kind == Kind::null ? "empty"
                            : kind == Kind::list ? "a list"
                                                 : "a map";
  fail(fmt::format("must be {}, not {}", wanted, found));
}

void Node::allow(std::span<const std::string_view> keys) const {
  if (kind != Kind::map) must_be(fmt::format("a map of the keys {}", fmt::join(keys, ", ")));
  for (const Node& child : children) {
    if (std::ranges::find(keys, child.key) != keys.end()) continue;
    throw InputError("{}: unknown key {}{}; did you mean '{}'? The keys here are {}", child.where,
                     table::quote(child.key), path.empty() ? "" : " in " + path,
                     nearest_of(child.key, keys), fmt::join(keys, ", "));
  }
}

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

const Node& Node::at(std::string_view name) const {
  const Node* found = find(name);
  if (found == nullptr) fail(fmt::format("needs the key '{}'", name));
  return *found;
}

std::span<const Node> Node::entries() const {
  if (kind != Kind::map) must_be("a map of names");
  if (children.empty()) fail("must not be empty");
  return children;
}

std::span<const Node> Node::items() const {
  return kind == Kind::list ? std::span(children) : std::span(this, 1);
}

const std::string& Node::text() const {
  if (kind != Kind::scalar) must_be("text");
  return scalar;
}

std::vector<std::string> Node::texts() const {
  std::vector<std::string> result;
  for (const Node& item : items()) result.push_back(item.text());
  return result;
}

std::uint64_t Node::whole(std::uint64_t least, std::uint64_t most) const {
  std::uint64_t value = 0;
  std::string_view digits = scalar;
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  if (!parse_all(digits, value) || value < least || value > most) {
    must_be(fmt::format("a whole number from {} to {}", least, most));
  }
  return value;
}

double Node::number(double least, double most) const {
  double value = 0;
  if (!parse_all(scalar, value) || std::isnan(value) || value < least || value > most) {
    must_be(fmt::format("a number from {} to {}", least, most));
  }
  return value;
}

bool Node::flag() const {
  const std::string word = table::loose(scalar);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word != "false" && word != "no" && word != "off") must_be("true or false");
  return false;
}

std::size_t Node::choice(std::span<const std::string_view> choices) const {
  const auto found = std::ranges::find(choices, table::loose(scalar), table::loose);
  if (found == choices.end()) must_be(fmt::format("'{}'", fmt::join(choices, "' or '")));
  return found - choices.begin();
}

}  // namespace modalfront::study::config
