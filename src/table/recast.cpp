#include "modalfront/table/recast.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "table/builder.hpp"

namespace modalfront::table {
namespace {

/// Equal for words that mean the same.
std::string meaning_of(std::string_view word) {
  if (const auto truth = parse_boolean(word)) return *truth ? "1" : "0";
  auto number = parse_number(word, Marks::plain);
  if (!number) number = parse_number(word, Marks::comma);
  if (number) return spell(*number);
  return loose(word.ends_with('.') ? word.substr(0, word.size() - 1) : word);
}

}  // namespace

SharedColumn as_numbers(const Table& table, const SharedColumn& column) {
  if (!column->flaw.empty()) throw InputError("{}", column->flaw);
  const bool kept_words = column->declared.value_or(Type::number) != Type::number;
  if (column->words.empty() && !kept_words) return column;
  const auto result = std::make_shared<Column>(*column);
  result->declared = Type::number;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!column->is_word(row)) continue;
    const std::string word = column->text(row);
    if (const auto truth = parse_boolean(word)) {
      result->numbers[row] = *truth ? 1 : 0;
    } else if (const auto value = parse_number(word, Marks::plain); value && kept_words) {
      result->numbers[row] = *value;
    } else if (!may_mean_missing(word)) {
      throw InputError("{}", classify(table, *result).problem);
    }
    result->codes[row] = 0;
  }
  result->codes = {};
  result->words = {};
  return result;
}

bool spell_numbers(std::span<const std::string> words) {
  return std::ranges::all_of(words, [](const std::string& word) {
    double value = 0;
    return parse_plain(word, value) && spell(value) == word;
  });
}

std::vector<std::optional<std::string>> respell(std::span<const std::string> words,
                                                std::span<const std::string> known) {
  const std::unordered_set<std::string_view> exact(known.begin(), known.end());
  std::unordered_map<std::string, std::optional<std::string>> by_meaning;
  for (const std::string& word : known) {
    const auto [entry, added] = by_meaning.try_emplace(meaning_of(word), word);
    if (!added) entry->second.reset();
  }
  const bool numbers = spell_numbers(known);
  std::vector<std::optional<std::string>> spellings;
  for (const std::string& word : words) {
    if (exact.contains(word)) {
      spellings.emplace_back(word);
    } else if (numbers && may_mean_missing(word)) {
      spellings.emplace_back("");
    } else {
      const auto found = by_meaning.find(meaning_of(word));
      spellings.push_back(found == by_meaning.end() ? std::nullopt : found->second);
    }
  }
  return spellings;
}

}  // namespace modalfront::table
