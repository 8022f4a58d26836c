#include "study/draft_columns.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "modalfront/data/survey.hpp"
#include "modalfront/table/text.hpp"
#include "study/config.hpp"

namespace modalfront::study {
namespace {

constexpr std::size_t most_drafted_groups = 8;

/// "mfcc" and "mean" for mfcc12_mean.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  for (const char c : name) {
    if (((c | ' ') >= 'a' && (c | ' ') <= 'z') || static_cast<unsigned char>(c) >= 0x80) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  if (words.empty() || !table::is_utf8(name)) return {"other"};
  return words;
}

/// Each column's first words. Where those would make too many groups, the columns that are alone in
/// theirs go by their last word if several share it, as "radius error" and "area error" do.
std::vector<std::string> group_names(const table::Table& table, const DraftGroup& whole,
                                     std::size_t count) {
  std::vector<std::string> firsts, lasts;
  std::map<std::string, std::size_t> first_uses, last_uses, all_last_uses;
  for (const std::size_t c : whole.columns) {
    const std::vector<std::string> words = words_of(table.columns[c]->name);
    firsts.push_back(
        fmt::format("{}", fmt::join(std::span(words).first(std::min(count, words.size())), "_")));
    lasts.push_back(words.back());
    ++first_uses[firsts.back()];
    ++all_last_uses[lasts.back()];
  }
  if (first_uses.size() <= most_drafted_groups) return firsts;
  for (std::size_t i = 0; i < firsts.size(); ++i)
    last_uses[lasts[i]] += first_uses[firsts[i]] == 1 ? 1 : 0;
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    // A word that other groups' columns end with too, such as "mean", names no group.
    const std::size_t uses = last_uses[lasts[i]];
    if (uses >= 3 && uses == all_last_uses[lasts[i]] && uses < firsts.size()) firsts[i] = lasts[i];
  }
  return firsts;
}

std::vector<DraftGroup> group_by_words(const table::Table& table, const DraftGroup& whole,
                                       std::size_t count) {
  std::vector<DraftGroup> groups;
  std::map<std::string, std::size_t> places;
  const std::vector<std::string> names = group_names(table, whole, count);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto [entry, added] = places.try_emplace(names[i], groups.size());
    if (added) groups.push_back({names[i], whole.table, {}});
    groups[entry->second].columns.push_back(whole.columns[i]);
  }
  std::erase_if(groups, [&](const DraftGroup& group) { return !any_varies(table, group, false); });
  if (groups.size() <= most_drafted_groups) return groups;
  std::ranges::stable_sort(groups, std::greater(), [](const DraftGroup& group) {
    return group.name == "other" ? 0 : group.columns.size();
  });
  DraftGroup& other = groups[most_drafted_groups - 1];
  other.name = "other";
  for (const DraftGroup& small : std::span(groups).subspan(most_drafted_groups)) {
    other.columns.insert(other.columns.end(), small.columns.begin(), small.columns.end());
  }
  std::ranges::sort(other.columns);
  groups.resize(most_drafted_groups);
  return groups;
}

}  // namespace

std::string column_text(const table::Table& table, std::size_t c) {
  const table::Column& column = *table.columns[c];
  if (!column.repeated && column.name == column.given && table::is_utf8(column.name)) {
    return config::scalar(column.name);
  }
  return c > 0 && c + 1 == table.columns.size() ? "-1" : std::to_string(c + 1);
}

std::string list_places(const table::Table& table, const std::vector<std::size_t>& columns) {
  std::vector<std::string> picks;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::size_t end = i;
    while (end + 1 < columns.size() && columns[end + 1] == columns[end] + 1) ++end;
    picks.push_back(column_text(table, columns[i]));
    if (end < i + 5) continue;
    picks.back() =
        fmt::format("{{from: {}, to: {}}}", picks.back(), column_text(table, columns[end]));
    i = end;
  }
  return fmt::format("{}", fmt::join(picks, ", "));
}

bool any_varies(const table::Table& table, const DraftGroup& group, bool numbers_only) {
  return std::ranges::any_of(group.columns, [&](std::size_t c) {
    const table::Column& column = *table.columns[c];
    return (!numbers_only || column.words.empty()) && data::count_values(column, 2) > 1;
  });
}

std::vector<DraftGroup> divide_by_names(const table::Table& table, const DraftGroup& whole) {
  for (std::size_t words = 1; words <= 4; ++words) {
    if (auto parts = group_by_words(table, whole, words); parts.size() > 1) return parts;
  }
  return {whole};
}

}  // namespace modalfront::study
