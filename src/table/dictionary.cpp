#include "modalfront/table/dictionary.hpp"

#include <utility>

namespace modalfront::table {
namespace {

std::uint32_t hash_word(std::string_view word) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(word));
}

}  // namespace

std::size_t Dictionary::probe(std::string_view word, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].count != 0 &&
         (slots_[at].hash != hash || words_[slots_[at].count - 1] != word)) {
    at = (at + 1) & mask;
  }
  return at;
}

std::uint32_t Dictionary::add(std::string_view word) {
  if (2 * words_.size() >= slots_.size()) {
    const std::vector<Slot> old =
        std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(8, 2 * slots_.size())));
    for (const Slot slot : old) {
      if (slot.count != 0) slots_[probe(words_[slot.count - 1], slot.hash)] = slot;
    }
  }
  const std::uint32_t hash = hash_word(word);
  Slot& slot = slots_[probe(word, hash)];
  if (slot.count == 0) {
    words_.emplace_back(word);
    slot = {hash, static_cast<std::uint32_t>(words_.size())};
  }
  return slot.count - 1;
}

std::optional<std::uint32_t> Dictionary::find(std::string_view word) const {
  const std::uint32_t count = slots_.empty() ? 0 : slots_[probe(word, hash_word(word))].count;
  return count == 0 ? std::nullopt : std::optional(count - 1);
}

std::vector<std::string> Dictionary::take_words() {
  slots_ = std::vector<Slot>();
  return std::exchange(words_, {});
}

}  // namespace modalfront::table
