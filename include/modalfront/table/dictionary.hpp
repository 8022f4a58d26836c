#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace modalfront::table {

/// Numbers distinct words from 0, in the order in which they come. With a million ids,
/// std::unordered_map's node for each would cost more time than reading their table.
class Dictionary {
 public:
  /// The word's number, which is `size() - 1` afterwards if it is new.
  std::uint32_t add(std::string_view word);
  std::optional<std::uint32_t> find(std::string_view word) const;

  std::size_t size() const { return words_.size(); }
  /// Leaves the dictionary empty.
  std::vector<std::string> take_words();

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t count = 0;  ///< The word's number plus 1, or 0 if the slot is free.
  };

  /// The word's slot, or the free one that it would take.
  std::size_t probe(std::string_view word, std::uint32_t hash) const;

  std::vector<Slot> slots_;  ///< A power of two of them, at most half in use.
  std::vector<std::string> words_;
};

}  // namespace modalfront::table
