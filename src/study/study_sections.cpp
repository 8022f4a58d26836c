#include <algorithm>
#include <set>

#include "modalfront/core/bitset.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/data/folds.hpp"
#include "modalfront/table/text.hpp"
#include "study/sections.hpp"

namespace modalfront::study {
namespace {

constexpr double max_planned_searches = 10'000'000;

void read_count(const config::Node& map, std::string_view key, std::uint32_t least,
                std::uint32_t most, std::uint32_t& count) {
  if (const config::Node* found = map.find(key)) count = found->whole(least, most);
}

SearchSettings read_search_section(const config::Node& node) {
  node.allow({"population", "generations", "repetitions", "mutation", "strength", "null_runs",
              "permutations"});
  SearchSettings search;
  read_count(node, "population", 2, 10'000, search.population);
  read_count(node, "generations", 0, 100'000'000, search.generations);
  read_count(node, "repetitions", 1, 10'000, search.repetitions);
  read_count(node, "null_runs", 0, 10'000, search.null_runs);
  read_count(node, "permutations", 0, 1'000'000, search.permutations);
  if (const config::Node* mutation = node.find("mutation")) mutation->choice({"published"});
  if (const config::Node* strength = node.find("strength"))
    search.strength = strength->number(0.01, 1e6);
  return search;
}

Study read_study(const config::Node& node) {
  if (const config::Node* kind = node.find("kind");
      kind != nullptr && kind->scalar == "combinations") {
    kind->fail(
        "is 'combinations', which this version does not have; use 'importance' or 'redundancy'");
  }
  node.allow({"name", "kind", "without", "targets", "classes"});
  Study study;
  const std::size_t kind = node.at("kind").choice(study_kind_names);
  study.kind = static_cast<StudyKind>(kind);
  study.name = node.find("name") != nullptr ? node.at("name").text() : study_kind_names[kind];
  if (study.name.empty()) node.at("name").fail("must not be empty");
  return study;
}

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

void resolve_targets(const config::Node& node, const data::Dataset& dataset, Study& study) {
  std::vector<std::string> known;
  known.reserve(dataset.groups.size());
  for (const data::Group& group : dataset.groups) known.push_back(group.name);
  const auto columns_of = [&](const std::string& name) -> const std::vector<std::uint32_t>& {
    return std::ranges::find(dataset.groups, name, &data::Group::name)->columns;
  };
  study.without = read_names(node, "without", "group", known, {});
  Bitset excluded(dataset.columns.size());
  for (const std::string& name : study.without) {
    for (const std::uint32_t column : columns_of(name)) excluded.set(column);
  }
  const auto count_left = [&](const std::vector<std::uint32_t>& columns) -> std::size_t {
    return std::ranges::count_if(columns, [&](std::uint32_t c) { return !excluded.test(c); });
  };
  std::vector<std::string> tops;
  for (const data::Group& group : dataset.groups) {
    if (group.parent.empty() && count_left(group.columns) > 0) tops.push_back(group.name);
  }
  study.targets = read_names(node, "targets", "group", known, tops);
  const std::string subject = fmt::format("{}: the study {}", node.where, table::quote(study.name));
  if (study.targets.empty()) throw InputError("{} has no group left to score", subject);
  for (const std::string& target : study.targets) {
    const std::size_t inside = count_left(columns_of(target));
    if (inside == 0) {
      throw InputError("{} has {} under `targets`, but `without` takes all of its columns", subject,
                       table::quote(target));
    }
    if (inside == excluded.size() - excluded.count()) {
      throw InputError(
          "{} has only one group, {}, and nothing to weigh it against. Add a second group under "
          "data.groups (two may take different `columns` of one file), or give it `subgroups` and "
          "name those under the study's `targets`",
          subject, table::quote(target));
    }
  }
}

}  // namespace

Experiment read_experiment(const config::Node& root) {
  root.allow({"data", "studies", "search", "forest", "seed"});
  Experiment experiment;
  if (const config::Node* seed = root.find("seed")) experiment.seed = seed->whole(0, UINT64_MAX);
  if (const config::Node* search = root.find("search"))
    experiment.search = read_search_section(*search);
  if (const config::Node* forest = root.find("forest")) {
    forest->allow({"trees"});
    read_count(*forest, "trees", 1, 10'000, experiment.forest.trees);
  }
  const config::Node* studies = root.find("studies");
  if (studies == nullptr) {
    experiment.studies = {{"importance", StudyKind::importance, {}, {}, {}},
                          {"redundancy", StudyKind::redundancy, {}, {}, {}}};
    return experiment;
  }
  if (studies->kind != config::Node::Kind::list)
    studies->must_be("a list, as in [{kind: importance}]");
  if (studies->children.empty()) studies->fail("must not be empty");
  std::set<std::string> names;
  for (const config::Node& node : studies->children) {
    const Study& study = experiment.studies.emplace_back(read_study(node));
    if (!names.insert(study.name).second) {
      node.fail(fmt::format("is a second study named {}; give it another `name`",
                            table::quote(study.name)));
    }
  }
  return experiment;
}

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
    searches +=
        static_cast<double>(study.classes.size() * study.targets.size() * dataset.fold_count) *
        (experiment.search.repetitions + experiment.search.null_runs);
  }
  if (searches > max_planned_searches) {
    root.fail(fmt::format("asks for {:.0f} searches, and the limit is {:.0f}", searches,
                          max_planned_searches));
  }
}

std::string write_experiment(const config::Node& root, const Experiment& experiment) {
  config::Node only_data = root;
  only_data.children = {root.at("data")};
  std::string text =
      fmt::format("seed: {}\n{}\nstudies:\n", experiment.seed, config::emit(only_data));
  for (const Study& study : experiment.studies) {
    text += fmt::format(
        "  - name: {}\n    kind: {}\n    without: {}\n    targets: {}\n    classes: {}\n",
        config::scalar(study.name), study_kind_names[static_cast<std::size_t>(study.kind)],
        config::flow_list(study.without), config::flow_list(study.targets),
        config::flow_list(study.classes));
  }
  const SearchSettings& search = experiment.search;
  return text + fmt::format(
                    "search:\n  population: {}\n  generations: {}\n  repetitions: {}\n  mutation: "
                    "published\n{}  null_runs: {}\n  permutations: {}\nforest:\n  trees: {}\n",
                    search.population, search.generations, search.repetitions,
                    search.strength ? fmt::format("  strength: {}\n", *search.strength) : "",
                    search.null_runs, search.permutations, experiment.forest.trees);
}

}  // namespace modalfront::study
