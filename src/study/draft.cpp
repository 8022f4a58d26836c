#include "modalfront/study/draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "modalfront/data/load.hpp"
#include "modalfront/data/survey.hpp"
#include "modalfront/table/text.hpp"
#include "study/draft_columns.hpp"
#include "study/sections.hpp"

namespace modalfront::study {
namespace {

constexpr std::size_t most_drafted_values = 24;

std::string as_comment(std::string_view indent, std::string_view text) {
  std::string comment = fmt::format("{}# ", indent);
  for (const char c : text)
    comment += c == '\n' || c == '\r' ? fmt::format("\n{}# ", indent) : std::string(1, c);
  return comment + '\n';
}

std::string key_text(const table::Table& table, const data::GuessedKey& key) {
  if (key.pattern.empty()) return column_text(table, key.column);
  return fmt::format("{{column: {}, pattern: '{}'}}", column_text(table, key.column), key.pattern);
}

class Drafter {
 public:
  Drafter(const std::vector<std::string>& files, const data::KnownKeys& known)
      : survey_(data::survey(files, known)), left_out_(files.size()) {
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
    if (groups.empty()) {
      problem = "found no features: no column of numbers or categories has two different values";
    } else if (problem.empty() && lacks_items_ && !is_lone_table(groups)) {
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

  std::vector<DraftGroup> make_groups() const {
    std::vector<DraftGroup> groups;
    std::set<std::string> names;
    for (std::size_t t = 0; t < survey_.tables.size(); ++t) {
      const std::filesystem::path file = survey_.tables[t].file;
      const std::string stem = (file.extension() == ".gz" ? file.stem() : file).stem().string();
      DraftGroup group{stem, t, features_of(t)};
      // Beside other tables, the labels' own is a group only if it has numbers.
      if (!survey_.tables[t].joins ||
          !any_varies(table_at(t), group, t == survey_.labels && survey_.tables.size() > 1))
        continue;
      for (int n = 2; !names.insert(group.name).second; ++n)
        group.name = fmt::format("{}_{}", stem, n);
      groups.push_back(std::move(group));
    }
    if (groups.size() == 1) return divide_by_names(table_at(groups[0].table), groups[0]);
    return groups;
  }

  /// An item that it lacks is in no table, so there is nothing to impute from.
  static bool is_lone_table(const std::vector<DraftGroup>& groups) {
    return std::ranges::all_of(
        groups, [&](const DraftGroup& group) { return group.table == groups[0].table; });
  }

  /// A column that numbers the subjects gives their class away too, and leaving it out is no cure.
  std::string block_hint(std::size_t t, std::size_t c) const {
    const table::Column& column = *table_at(t).columns[c];
    const std::size_t values = data::count_values(column, SIZE_MAX);
    const bool fits =
        t == survey_.labels && !survey_.block && values >= 9 && 2 * values <= column.numbers.size();
    return fits ? "; if it names the items' source, make it the `block`" : "";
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
        std::map<std::pair<std::size_t, std::string>, std::string> reasons;
        for (const data::Leak& leak : error.leaks) {
          reasons[{std::ranges::find(groups, leak.group, &DraftGroup::name)->table, leak.column}] =
              leak.reason;
        }
        for (std::size_t t = 0; t < left_out_.size(); ++t) {
          for (const std::size_t c : features_of(t)) {
            const auto found = reasons.find({t, table_at(t).columns[c]->name});
            if (found != reasons.end()) left_out_[t][c] = found->second + block_hint(t, c);
          }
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
    if (lacks_items_ && is_lone_table(groups)) {
      text += "  missing_items: drop  # Some labelled items have no features.\n";
    } else if (lacks_items_) {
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
      if (!survey_.tables[t].joins && table_at(t).names() == table_at(survey_.labels).names()) {
        text +=
            as_comment("  ", "Left out " + file +
                                 ": it has other items. To stack it, list it under each `file`.");
      } else if (!survey_.tables[t].joins) {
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
    if (groups.size() == 1) {
      text +=
          "# With one group, the question is which of its columns matter. To weigh groups against "
          "each\n"
          "# other, divide it with `columns` or add tables, and remove the next line.\n"
          "studies: [{kind: selection}]\n";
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

Draft draft_experiment(const std::vector<std::string>& files, const data::KnownKeys& known) {
  return Drafter(files, known).draft();
}

}  // namespace modalfront::study
