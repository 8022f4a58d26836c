#include "table/builder.hpp"

#include <algorithm>
#include <unordered_set>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::table {

void ColumnBuilder::add_word(std::string_view word) {
  column.codes.resize(column.numbers.size());
  column.codes.push_back(words_.add(word) + 1);
  add_missing();
}

void ColumnBuilder::add_cell(const Column& other, std::size_t row) {
  if (other.is_word(row)) {
    add_word(other.words[other.codes[row] - 1]);
  } else {
    add_number(other.numbers[row]);
  }
}

SharedColumn ColumnBuilder::finish() {
  column.words = words_.take_words();
  if (!column.words.empty()) {
    column.codes.resize(column.numbers.size());
    const auto is_boolean = [](const std::string& word) { return parse_boolean(word).has_value(); };
    const auto is_bit = [](double x) { return std::isnan(x) || x == 0 || x == 1; };
    const bool booleans = std::ranges::any_of(column.words, is_boolean) &&
                          std::ranges::all_of(column.numbers, is_bit);
    const bool numbers =
        booleans || std::ranges::any_of(column.numbers, [](double x) { return !std::isnan(x); });
    if (!column.declared && numbers && std::ranges::all_of(column.words, [&](const auto& word) {
          return may_mean_missing(word) || (booleans && is_boolean(word));
        })) {
      for (std::size_t row = 0; row < column.codes.size(); ++row) {
        if (!column.is_word(row)) continue;
        if (const auto truth = parse_boolean(column.text(row)))
          column.numbers[row] = *truth ? 1 : 0;
      }
      column.codes = {};
      column.words = {};
    }
  }
  return std::make_shared<const Column>(std::move(column));
}

void check_shape(const std::string& file, std::size_t rows, std::size_t columns) {
  if (columns > max_columns) throw InputError("{} has more than {} columns", file, max_columns);
  if (rows > max_rows) throw InputError("{} has more than {} rows", file, max_rows);
  if (rows * columns > max_cells) throw InputError("{} has more than {} cells", file, max_cells);
}

Builder::Builder(std::string file, std::vector<std::string> names, const ReadOptions& options,
                 Marks marks)
    : marks_(marks), missing_(options.missing) {
  check_shape(file, 0, names.size());
  table_.origins.push_back({std::move(file), 0});
  for (const std::string& spelling : missing_) {
    if (const auto value = parse_number(spelling, Marks::plain)) missing_numbers_.push_back(*value);
  }
  columns_.resize(names.size());
  for (std::size_t c = 0; c < names.size(); ++c) {
    columns_[c].column.given = names[c] = composed(trim(names[c]));
    if (names[c].empty()) names[c] = fmt::format("column_{}", c + 1);
  }
  std::unordered_set<std::string> taken(names.begin(), names.end());
  struct Use {
    std::size_t first = 0;
    std::size_t repeats = 0;
  };
  std::unordered_map<std::string, Use> uses;
  for (std::size_t c = 0; c < names.size(); ++c) {
    auto& [name, use] = *uses.try_emplace(names[c], Use{c, 0}).first;
    if (use.first != c) {
      columns_[use.first].column.repeated = true;
      do {
        names[c] = fmt::format("{}.{}", name, ++use.repeats);
      } while (!taken.insert(names[c]).second);
    }
    columns_[c].column.name = names[c];
  }
  const bool plain = (marks == Marks::plain || marks == Marks::point) && missing_numbers_.empty();
  plain_.assign(names.size(), plain ? 1 : 0);
  verbatim_.assign(names.size(), 0);
  passed_.assign(names.size(), 0);
  kept_.assign(names.size(), options.only.empty() ? 1 : 0);
  for (const std::size_t column : options.only) kept_.at(column) = 1;
  for (std::size_t c = 0; c < names.size(); ++c) plain_[c] &= kept_[c];
  for (const ColumnRef& ref : options.verbatim) {
    if (const auto column = find_column(names, ref)) keep_words(*column, Type::nominal);
  }
}

void Builder::keep_words(std::size_t column, Type type) {
  columns_[column].column.declared = type;
  plain_[column] = 0;
  verbatim_[column] = 1;
}

void Builder::expect(std::size_t rows) {
  rows = std::min({rows, max_rows, max_cells / std::max<std::size_t>(1, width())});
  for (std::size_t c = 0; c < width(); ++c) {
    if (kept_[c] != 0) columns_[c].column.numbers.reserve(rows);
  }
}

void Builder::begin_row(std::size_t line) {
  check_shape(table_.file(), table_.rows() + 1, width());
  table_.lines.push_back(static_cast<std::uint32_t>(line));
  table_.has_more.push_back(false);
}

void Builder::pass_over(std::size_t column, bool missing) {
  if (!missing) table_.has_more[passed_[column]] = true;
  ++passed_[column];
}

void Builder::add_missing(std::size_t column) {
  if (kept_[column] == 0) return pass_over(column, true);
  columns_[column].add_missing();
}

void Builder::add(std::size_t column, double value) {
  if (std::isnan(value) || std::ranges::count(missing_numbers_, value) > 0) {
    add_missing(column);
  } else if (kept_[column] == 0) {
    pass_over(column, false);
  } else if (verbatim_[column] != 0) {
    columns_[column].add_word(spell(value));
  } else {
    columns_[column].add_number(value);
  }
}

void Builder::add_word(std::size_t column, std::string_view word) {
  if (std::ranges::count(missing_, word) > 0) return add_missing(column);
  if (kept_[column] == 0) return pass_over(column, false);
  columns_[column].add_word(word);
}

void Builder::add_slowly(std::size_t column, std::string_view text) {
  if (kept_[column] == 0 && table_.has_more[passed_[column]]) return pass_over(column, true);
  text = trim(text);
  if (means_missing(text) || std::ranges::count(missing_, text) > 0) return add_missing(column);
  if (verbatim_[column] == 0) {
    if (const auto value = parse_number(text, marks_)) {
      if (std::abs(*value) >= exact_integers && kept_[column] != 0)
        check_distinct(column, text, *value);
      return add(column, *value);
    }
  }
  if (kept_[column] == 0) return pass_over(column, may_mean_missing(text));
  columns_[column].add_word(text);
}

void Builder::check_distinct(std::size_t column, std::string_view text, double value) {
  if (text.find_first_not_of("-0123456789") != std::string_view::npos) return;
  const std::string& earlier = long_integers_[column].try_emplace(value, text).first->second;
  std::string& flaw = columns_[column].column.flaw;
  if (earlier != text && flaw.empty()) {
    flaw = fmt::format("{}: {} and {} in column {} have too many digits to be told apart",
                       table_.where(columns_[column].column.numbers.size()), quote(text),
                       quote(earlier), quote(columns_[column].column.name));
  }
}

Table Builder::finish() {
  for (std::size_t c = 0; c < width(); ++c) {
    if (kept_[c] != 0) table_.columns.push_back(columns_[c].finish());
  }
  return std::move(table_);
}

}  // namespace modalfront::table
