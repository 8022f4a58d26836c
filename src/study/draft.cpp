#include "modalfront/study/draft.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "modalfront/data/load.hpp"
#include "modalfront/data/survey.hpp"
#include "modalfront/table/text.hpp"
#include "study/sections.hpp"

namespace modalfront::study {
namespace {

constexpr std::size_t most_drafted_groups = 8;
constexpr std::size_t most_drafted_values = 24;

std::string as_comment(std::string_view indent, std::string_view text) {
  std::string comment = fmt::format("{}# ", indent);
  for (const char c : text)
    comment += c == '\n' || c == '\r' ? fmt::format("\n{}# ", indent) : std::string(1, c);
  return comment + '\n';
}

/// A name that is repeated, made up or a wildcard is given by position.
std::string column_text(const table::Table& table, std::size_t c) {
  const table::Column& column = *table.columns[c];
  const bool renamed = std::ranges::any_of(table.columns, [&](const table::SharedColumn& other) {
    return other->repeated && column.name.starts_with(other->name + '.');
  });
  if (!column.repeated && !renamed && column.name != fmt::format("column_{}", c + 1) &&
      table::is_utf8(column.name)) {
    return config::scalar(column.name);
  }
  return c > 0 && c + 1 == table.columns.size() ? "-1" : std::to_string(c + 1);
}

std::string key_text(const table::Table& table, const data::GuessedKey& key) {
  if (key.pattern.empty()) return column_text(table, key.column);
  return fmt::format("{{column: {}, pattern: '{}'}}", column_text(table, key.column), key.pattern);
}

/// "mfcc" for mfcc12_mean; with `words` 2, "mfcc_mean".
std::string name_prefix(std::string_view name, int words) {
  std::string prefix;
  for (const char c : name) {
    const bool letter =
        ((c | ' ') >= 'a' && (c | ' ') <= 'z') || static_cast<unsigned char>(c) >= 0x80;
    if (letter) {
      prefix += c;
    } else if (!prefix.empty() && !prefix.ends_with('_')) {
      if (--words == 0) break;
      prefix += '_';
    }
  }
  if (prefix.ends_with('_')) prefix.pop_back();
  return prefix.empty() || !table::is_utf8(prefix) ? "other" : prefix;
}

struct DraftGroup {
  std::string name;
  std::size_t table = 0;
  std::vector<std::size_t> columns;
};

class Drafter {
 public:
  explicit Drafter(const std::vector<std::string>& files)
      : survey_(data::survey(files)), left_out_(files.size()) {
    for (std::size_t t = 0; t < files.size(); ++t) leave_out_unfit(t);
  }

  Draft draft() {
    std::string problem;
    try {
      leave_out_leaks();
    } catch (const InputError& error) {
      problem = error.what();
    }
    for (std::size_t t = 0; t < survey_.tables.size(); ++t) leave_out_wide_nominals(t);
    const std::vector<DraftGroup> groups = make_groups();
    if (groups.size() < 2) {
      problem = "a study needs two groups or more; add tables, or divide this one with `columns`";
    } else if (problem.empty() && lacks_items_) {
      problem = "some labelled items are not in every table; choose a `missing_items` line";
    }
    return {write(groups), problem};
  }

 private:
  const table::Table& table_at(std::size_t t) const { return survey_.tables[t].table; }

  bool is_key(std::size_t t, std::size_t c) const {
    const auto is = [&](const std::optional<data::GuessedKey>& key) {
      return key && key->column == c;
    };
    if (is(survey_.tables[t].id)) return true;
    return t == survey_.labels &&
           (is(survey_.class_key) || is(survey_.parent) || is(survey_.block) ||
            (!survey_.class_key && c >= survey_.first_indicator));
  }

  void leave_out_unfit(std::size_t t) {
    for (std::size_t c = 0; c < table_at(t).columns.size(); ++c) {
      const table::Classification& kind = survey_.tables[t].kinds[c];
      const std::string& name = table_at(t).columns[c]->name;
      const std::string word = table::loose(name);
      if (is_key(t, c)) continue;
      if (kind.type == table::Type::text || kind.type == table::Type::date) {
        left_out_[t][c] = kind.type == table::Type::date ? "holds dates" : "is free text";
      } else if (!kind.problem.empty()) {
        left_out_[t][c] = "cannot be read as numbers: " + kind.problem;
      } else if (data::is_named_like_id(name)) {
        left_out_[t][c] = "is named like an id";
      } else if (word == "fold" || word == "split" || word == "set" || word == "role") {
        left_out_[t][c] = "is named like a division into training and test";
      }
    }
  }

  /// Names and tags would swamp a group with indicators, and often spell the class.
  void leave_out_wide_nominals(std::size_t t) {
    for (const std::size_t c : features_of(t)) {
      const table::Column& column = *table_at(t).columns[c];
      if (column.words.size() > most_drafted_values && !column.declared) {
        left_out_[t][c] = fmt::format("has {} different words", column.words.size());
      }
    }
  }

  std::vector<std::size_t> features_of(std::size_t t) const {
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < table_at(t).columns.size(); ++c) {
      if (!is_key(t, c) && !left_out_[t].contains(c)) columns.push_back(c);
    }
    return columns;
  }

  bool any_varies(const DraftGroup& group, bool numbers_only) const {
    return std::ranges::any_of(group.columns, [&](std::size_t c) {
      const table::Column& column = *table_at(group.table).columns[c];
      return (!numbers_only || column.words.empty()) && data::count_values(column, 2) > 1;
    });
  }

  std::vector<DraftGroup> group_by_prefix(const DraftGroup& whole, int words) const {
    std::vector<DraftGroup> groups;
    std::map<std::string, std::size_t> places;
    for (const std::size_t c : whole.columns) {
      const std::string prefix = name_prefix(table_at(whole.table).columns[c]->name, words);
      const auto [entry, added] = places.try_emplace(prefix, groups.size());
      if (added) groups.push_back({prefix, whole.table, {}});
      groups[entry->second].columns.push_back(c);
    }
    std::erase_if(groups, [&](const DraftGroup& group) { return !any_varies(group, false); });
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

  std::vector<DraftGroup> make_groups() const {
    std::vector<DraftGroup> groups;
    std::set<std::string> names;
    for (std::size_t t = 0; t < survey_.tables.size(); ++t) {
      const std::filesystem::path file = survey_.tables[t].file;
      const std::string stem = (file.extension() == ".gz" ? file.stem() : file).stem().string();
      DraftGroup group{stem, t, features_of(t)};
      // Beside other tables, the labels' own is a group only if it has numbers.
      if (!survey_.tables[t].joins ||
          !any_varies(group, t == survey_.labels && survey_.tables.size() > 1))
        continue;
      for (int n = 2; !names.insert(group.name).second; ++n)
        group.name = fmt::format("{}_{}", stem, n);
      groups.push_back(std::move(group));
    }
    for (int words = 1; groups.size() == 1 && words <= 4; ++words) {
      if (auto parts = group_by_prefix(groups[0], words); parts.size() > 1) return parts;
    }
    return groups;
  }

  /// Loads the draft as `run` would, until the guards let it pass.
  void leave_out_leaks() {
    for (std::vector<DraftGroup> groups; !(groups = make_groups()).empty();) {
      data::Spec spec = read_data_section(config::parse(write(groups), "the draft").at("data"));
      spec.missing_items = data::MissingItems::drop;
      try {
        lacks_items_ = data::load(spec, 1).dropped > 0;
        return;
      } catch (const data::LeakError& error) {
        for (const data::Leak& leak : error.leaks) {
          const std::size_t t = std::ranges::find(groups, leak.group, &DraftGroup::name)->table;
          left_out_[t][*table::find_column(table_at(t).names(), {leak.column})] = leak.reason;
        }
      }
    }
  }

  /// "mfcc*" where that means just these columns; otherwise names, and ranges for runs of them.
  std::string list_columns(const DraftGroup& group) const {
    const table::Table& table = table_at(group.table);
    std::vector<std::size_t> matched;
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
      if (!is_key(group.table, c) && table.columns[c]->name.starts_with(group.name))
        matched.push_back(c);
    }
    if (matched == group.columns && matched.size() > 1) return config::scalar(group.name + '*');
    return list_places(table, group.columns);
  }

  static std::string list_places(const table::Table& table,
                                 const std::vector<std::size_t>& columns) {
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

  std::string write_source(std::size_t t, std::string_view indent) const {
    const data::SurveyedTable& each = survey_.tables[t];
    std::string text = fmt::format("{}file: {}\n", indent, config::scalar(each.file));
    if (each.id) return text + fmt::format("{}id: {}\n", indent, key_text(each.table, *each.id));
    if (t == survey_.labels) return text;
    return text +
           fmt::format("{}join: order  # Its rows must be in the order of the labels.\n", indent);
  }

  std::string write_labels() const {
    const table::Table& table = table_at(survey_.labels);
    std::string text = "  labels:\n" + write_source(survey_.labels, "    ");
    text +=
        survey_.class_key
            ? fmt::format("    class: {}\n", key_text(table, *survey_.class_key))
            : fmt::format("    classes: [{{from: {}, to: -1}}]  # A column of 0 and 1 for each.\n",
                          column_text(table, survey_.first_indicator));
    if (survey_.parent) text += fmt::format("    parent: {}\n", key_text(table, *survey_.parent));
    if (survey_.block) {
      return text + fmt::format("    block: {}  # Items that share it stay in one fold.\n",
                                key_text(table, *survey_.block));
    }
    return text +
           "    # block: artist  # None found. If items share a source, errors are too low without "
           "it.\n";
  }

  std::string write(const std::vector<DraftGroup>& groups) const {
    std::string text =
        "# A draft: the ids, class, block and groups are guesses. `modalfront check` shows their "
        "effect.\n"
        "# Relative paths start from this file's folder, or from --data-dir.\n"
        "data:\n" +
        write_labels();
    if (lacks_items_) {
      text +=
          "  # Some labelled items are not in every table. Choose one:\n"
          "  # missing_items: drop\n  # missing_items: impute\n";
    }
    text += "  groups:\n";
    for (const DraftGroup& group : groups) {
      text += fmt::format("    {}:\n{}", config::scalar(group.name),
                          write_source(group.table, "      "));
      if (survey_.tables[group.table].repeats_ids)
        text += "      aggregate: [mean, sd]  # An item has several rows.\n";
      std::vector<std::size_t> except;
      for (const auto& entry : left_out_[group.table]) except.push_back(entry.first);
      if (group.columns != features_of(group.table)) {
        text += fmt::format("      columns: [{}]\n", list_columns(group));
      } else if (!except.empty()) {
        text += fmt::format("      except: [{}]\n", list_places(table_at(group.table), except));
      }
    }
    for (std::size_t t = 0; t < survey_.tables.size(); ++t) {
      const std::string& file = survey_.tables[t].file;
      if (!survey_.tables[t].joins) {
        text += as_comment("  ",
                           "Left out " + file + ": it has neither the labels' ids nor their rows.");
      } else if (std::ranges::count(groups, t, &DraftGroup::table) == 0) {
        text += as_comment("  ", "Took no features from " + file + '.');
      } else if (!left_out_[t].empty()) {
        text += as_comment("  ", "Left out of " + file + ':');
        for (const auto& [c, reason] : left_out_[t]) {
          text += as_comment(
              "  ", fmt::format("  {} {}", table::quote(table_at(t).columns[c]->name), reason));
        }
      }
    }
    return text +
           "# The defaults. For a first look, try 1 repetition.\n"
           "# search: {population: 50, generations: 2500, repetitions: 10}\n";
  }

  data::Survey survey_;
  std::vector<std::map<std::size_t, std::string>> left_out_;  ///< By table: column and reason.
  bool lacks_items_ = false;
};

}  // namespace

Draft draft_experiment(const std::vector<std::string>& files) { return Drafter(files).draft(); }

}  // namespace modalfront::study
