// Checks the studies' names against the data set, and fills in those that are left out.
#include <algorithm>
#include <set>

#include "modalfront/core/error.hpp"
#include "modalfront/data/folds.hpp"
#include "modalfront/study/columns.hpp"
#include "modalfront/table/text.hpp"
#include "study/sections.hpp"

namespace modalfront::study {
namespace {

constexpr double max_planned_searches = 10'000'000;

/// The names under a study's key, each once and each one of `known`; unset, `otherwise`.
std::vector<std::string> read_names(const config::Node& study, std::string_view key,
                                    std::string_view noun, const std::vector<std::string>& known,
                                    std::vector<std::string> otherwise) {
  const config::Node* node = study.find(key);
  if (node == nullptr) return otherwise;
  std::vector<std::string> names;
  for (const config::Node& item : node->items()) {
    if (std::ranges::count(known, item.text()) == 0) {
      item.fail(fmt::format("is {}, but there is no such {}; did you mean {}?",
                            table::quote(item.text()), noun,
                            table::quote(table::nearest(item.text(), known))));
    }
    if (std::ranges::count(names, item.text()) > 0) item.fail("is given twice");
    names.push_back(item.text());
  }
  return names;
}

/// The columns of a group that `without` leaves.
Bitset columns_left(const data::Dataset& dataset, const Study& study, const std::string& group) {
  Bitset left = columns_of(dataset, {group});
  columns_of(dataset, study.without).for_each([&](std::uint32_t column) { left.reset(column); });
  return left;
}

void resolve_targets(const config::Node& node, const data::Dataset& dataset, Study& study) {
  std::vector<std::string> known, tops;
  known.reserve(dataset.groups.size());
  for (const data::Group& group : dataset.groups) known.push_back(group.name);
  study.without = read_names(node, "without", "group", known, {});
  for (const data::Group& group : dataset.groups) {
    if (group.parent.empty() && columns_left(dataset, study, group.name).count() > 0) {
      tops.push_back(group.name);
    }
  }
  study.targets = read_names(node, "targets", "group", known, tops);
  const std::string subject = fmt::format("{}: the study {}", node.where, table::quote(study.name));
  if (study.targets.empty()) throw InputError("{} has no group left to use", subject);
  const std::size_t usable = usable_columns(dataset, study).count();
  Bitset taken(dataset.columns.size());
  for (const std::string& target : study.targets) {
    const Bitset inside = columns_left(dataset, study, target);
    if (inside.count() == 0) {
      throw InputError("{} has {} under `targets`, but `without` takes all of its columns", subject,
                       table::quote(target));
    }
    if (!is_search(study) && inside.count_common(taken) > 0) {
      throw InputError(
          "{} has {} under `targets`, which shares columns with one before it. Groups to combine "
          "must not overlap: name a group or its sub-groups, not both",
          subject, table::quote(target));
    }
    inside.for_each([&](std::uint32_t column) { taken.set(column); });
    if (study.kind == StudyKind::selection || inside.count() < usable) continue;
    throw InputError(
        "{} has only one group, {}, and nothing to weigh it against. Add a second group under "
        "data.groups (two may take different `columns` of one file), or give it `subgroups` and "
        "name those under the study's `targets`",
        subject, table::quote(target));
  }
}

/// The columns that an entry of `always` stands for: a group or sub-group, one column by its full
/// name, or else all that fit it as a pattern.
Bitset columns_meant(const config::Node& entry, const data::Dataset& dataset,
                     const std::vector<std::string>& names) {
  Bitset meant = columns_of(dataset, {entry.text()});
  if (meant.count() > 0) return meant;
  const bool exact = std::ranges::count(names, entry.text()) > 0;
  for (std::size_t c = 0; c < names.size(); ++c) {
    if (exact ? names[c] == entry.text() : table::fits_wildcards(entry.text(), names[c]))
      meant.set(c);
  }
  if (meant.count() > 0) return meant;
  const auto bare = std::ranges::find(dataset.columns, entry.text(), &data::Column::name);
  entry.fail(fmt::format(
      "is {}, but no group or column (written as group/column) has that name; did you mean {}?",
      table::quote(entry.text()),
      table::quote(bare != dataset.columns.end() ? full_name(*bare)
                                                 : table::nearest(entry.text(), names))));
}

void resolve_always(const config::Node& node, const data::Dataset& dataset, Study& study) {
  std::vector<std::string> names(dataset.columns.size());
  std::ranges::transform(dataset.columns, names.begin(), full_name);
  const Bitset without = columns_of(dataset, study.without);
  Bitset always(names.size());
  for (const config::Node& entry : node.items()) {
    const Bitset meant = columns_meant(entry, dataset, names);
    if (meant.count_common(without) > 0) entry.fail("has columns that `without` takes away");
    meant.for_each([&](std::uint32_t column) { always.set(column); });
  }
  always.for_each([&](std::uint32_t column) { study.always.push_back(names[column]); });
  if (usable_columns(dataset, study).count() == always.count()) {
    node.fail("has every column of the study, so there is nothing to select");
  }
}

void resolve_costs(const config::Node& node, Study& study) {
  node.allow(std::vector<std::string_view>(study.targets.begin(), study.targets.end()));
  for (const std::string& target : study.targets) {
    study.costs.push_back({target, node.at(target).number(0, 1e15)});
  }
}

}  // namespace

void resolve_studies(const config::Node& root, const data::Dataset& dataset, Experiment& experiment,
                     std::vector<std::string>& notes) {
  std::set<std::string> groups, skipped;
  for (const data::Group& group : dataset.groups) {
    if (groups.insert(group.name).second) continue;
    root.at("data").fail(
        fmt::format("has both a group and a sub-group named {}", table::quote(group.name)));
  }
  std::vector<std::string> classes;
  classes.reserve(dataset.classes.size());
  for (const data::Class& each : dataset.classes) classes.push_back(each.name);

  double searches = 0;
  for (std::size_t s = 0; s < experiment.studies.size(); ++s) {
    Study& study = experiment.studies[s];
    const config::Node* studies = root.find("studies");
    config::Node unwritten;
    unwritten.where = root.at("data").at("groups").where;
    const config::Node& node = studies != nullptr ? studies->children[s] : unwritten;
    resolve_targets(node, dataset, study);
    if (const config::Node* always = node.find("always")) resolve_always(*always, dataset, study);
    if (const config::Node* cost = node.find("cost")) resolve_costs(*cost, study);
    std::string first_reason = "its list is empty";
    for (const std::string& name : read_names(node, "classes", "class", classes, classes)) {
      const auto reason = data::reason_to_skip(
          dataset, *std::ranges::find(dataset.classes, name, &data::Class::name));
      if (!reason) {
        study.classes.push_back(name);
        continue;
      }
      first_reason = fmt::format("{}: {}", table::quote(name), *reason);
      if (skipped.insert(name).second)
        notes.push_back(fmt::format("Skipped the class {}.", first_reason));
    }
    if (study.classes.empty()) {
      throw InputError(
          "{}: the study {} has no class that can be studied (for example, {}). Check the `class` "
          "and `block` columns; items with identical features also share a fold",
          node.where, table::quote(study.name), first_reason);
    }
    if (!is_search(study)) continue;
    const SearchSettings& search = experiment.search;
    searches +=
        static_cast<double>(study.classes.size() * dataset.fold_count) *
        static_cast<double>(scores_groups(study)
                                ? study.targets.size() * (search.repetitions + search.null_runs)
                                : search.repetitions);
  }
  if (searches > max_planned_searches) {
    root.fail(fmt::format("asks for {:.0f} searches, and the limit is {:.0f}", searches,
                          max_planned_searches));
  }
}

}  // namespace modalfront::study
