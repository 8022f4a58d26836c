#include "modalfront/table/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "modalfront/table/text.hpp"
#include "table/cells.hpp"

namespace modalfront::table {
namespace {

constexpr std::size_t max_nominal_values = 1000;
constexpr std::size_t max_mean_nominal_bytes = 80;
constexpr std::string_view digits = "0123456789";

/// 2024-01-31, 31.01.2024 or 1/31/24, perhaps with a time after it.
bool looks_like_date(std::string_view word) {
  word = word.substr(0, word.find_first_of(" T"));
  if (word.size() < 6 || word.size() > 10) return false;
  const std::size_t first = word.find_first_not_of(digits);
  if (first == 0 || first == 3 || first > 4) return false;
  const auto others = std::ranges::count_if(word, [](char c) { return c < '0' || c > '9'; });
  return std::string_view("-/.").find(word[first]) != std::string_view::npos && others == 2 &&
         std::ranges::count(word, word[first]) == 2;
}

/// 12 kg, 5%, $3.50, (7) or a bare number that the file's marks left in doubt.
bool looks_like_amount(std::string_view word) {
  const std::size_t first = word.find_first_of(digits);
  if (first > 4) return false;
  const std::size_t end = word.find_last_of(digits) + 1;
  const auto is_letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
  return std::ranges::none_of(word.substr(0, first), is_letter) && word.size() - end <= 6 &&
         word.find_first_of(".]}", end) == std::string_view::npos &&
         could_be_number(word.substr(first, end - first));
}

std::string describe_stray(const Table& table, const Column& column) {
  std::size_t row = 0;
  while (!column.is_word(row) || may_mean_missing(column.text(row))) {
    if (++row == table.rows()) {
      row = std::ranges::find(column.codes, 1U) - column.codes.begin();
      break;
    }
  }
  const std::string word = column.text(row);
  double ignored = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), ignored);
  std::string why = "is not a number; correct it, or list it under `missing`";
  if (error == std::errc::result_out_of_range && stop == word.data() + word.size()) {
    why = "is beyond the range of a double; rescale the column";
  } else if (could_be_number(word)) {
    why = "leaves the decimal mark in doubt; set `decimal: \",\"` or `decimal: \".\"`";
  }
  return fmt::format("{}: {} in column {} {}", table.where(row), quote(word), quote(column.name),
                     why);
}

}  // namespace

std::string Column::text(std::size_t row) const {
  if (is_word(row)) return words[codes[row] - 1];
  return std::isnan(numbers[row]) ? std::string() : spell(numbers[row]);
}

std::string Table::where(std::size_t row) const {
  const auto after = std::ranges::upper_bound(origins, row, {}, &Origin::first_row);
  return fmt::format("{}:{}", std::prev(after)->file, lines[row]);
}

std::vector<std::string> Table::names() const {
  std::vector<std::string> result;
  result.reserve(columns.size());
  for (const SharedColumn& column : columns) result.push_back(column->name);
  return result;
}

std::vector<bool> Table::empty_rows(std::size_t first) const {
  std::vector<std::size_t> empty(rows());
  std::iota(empty.begin(), empty.end(), 0);
  for (std::size_t c = first; c < columns.size() && !empty.empty(); ++c) {
    std::erase_if(empty, [&](std::size_t row) { return !columns[c]->is_missing(row); });
  }
  std::vector<bool> result(rows());
  for (const std::size_t row : empty) result[row] = true;
  return result;
}

std::optional<std::size_t> find_column(std::span<const std::string> names, const ColumnRef& ref) {
  if (ref.position != 0) {
    const std::int64_t place = ref.position + (ref.position > 0 ? -1 : std::ssize(names));
    if (place < 0 || place >= std::ssize(names)) return std::nullopt;
    return place;
  }
  const auto exact = std::ranges::find(names, ref.name);
  if (exact != names.end()) return exact - names.begin();
  return ColumnIndex(names).find(ref);
}

ColumnIndex::ColumnIndex(std::span<const std::string> names) : names_(names) {
  for (std::size_t c = 0; c < names.size(); ++c) exact_.try_emplace(names[c], c);
}

std::optional<std::size_t> ColumnIndex::find(const ColumnRef& ref) {
  if (ref.position != 0) return find_column(names_, ref);
  if (const auto exact = exact_.find(ref.name); exact != exact_.end()) return exact->second;
  for (std::size_t c = loose_.empty() ? 0 : names_.size(); c < names_.size(); ++c) {
    const auto [entry, added] = loose_.try_emplace(loose(names_[c]), c);
    if (!added) entry->second.reset();
  }
  const auto found = loose_.find(loose(ref.name));
  return found == loose_.end() ? std::nullopt : found->second;
}

Classification classify(const Table& table, const Column& column) {
  if (column.declared && column.declared != Type::number) return {*column.declared, ""};
  if (column.words.empty()) return {Type::number, column.flaw};

  std::size_t number_cells = 0, word_cells = 0, word_bytes = 0;
  std::unordered_set<double> numbers;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (column.is_word(row)) {
      ++word_cells;
    } else if (!column.is_missing(row)) {
      ++number_cells;
      if (numbers.size() <= column.words.size()) numbers.insert(column.numbers[row]);
    }
  }
  for (const std::string& word : column.words) word_bytes += word.size();
  const std::size_t values = column.words.size() + numbers.size();
  const bool recurs = values <= std::max<std::size_t>(2, (word_cells + number_cells) / 2);

  if (number_cells == 0 && std::ranges::all_of(column.words, looks_like_date)) {
    return {Type::date, ""};
  }
  // "80s" and "90s" are categories; "1.5 kg", or a hundred different weights, are not.
  const bool amounts = std::ranges::all_of(column.words, looks_like_amount) &&
                       (!recurs || values > 20 || std::ranges::any_of(column.words, [](auto& w) {
                         return w.find_first_of(".,%") != std::string::npos;
                       }));
  if (column.declared || amounts || number_cells >= word_cells ||
      numbers.size() > column.words.size()) {
    return {Type::number, describe_stray(table, column)};
  }
  const bool nominal = recurs && values <= max_nominal_values &&
                       word_bytes <= max_mean_nominal_bytes * column.words.size();
  return {nominal ? Type::nominal : Type::text, ""};
}

}  // namespace modalfront::table
