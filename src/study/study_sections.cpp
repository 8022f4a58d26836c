// The sections of an experiment file that say what to compute, read and written.
#include <fmt/format.h>

#include <set>

#include "modalfront/learn/classifier.hpp"
#include "modalfront/table/text.hpp"
#include "study/sections.hpp"

namespace modalfront::study {
namespace {

void read_count(const config::Node& map, std::string_view key, std::uint32_t least,
                std::uint32_t most, std::uint32_t& count) {
  if (const config::Node* found = map.find(key)) count = found->whole(least, most);
}

template <class Enum>
void read_choice(const config::Node& map, std::string_view key,
                 std::span<const std::string_view> names, Enum& value) {
  if (const config::Node* found = map.find(key)) value = static_cast<Enum>(found->choice(names));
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
  if (const config::Node* strength = node.find("strength"))
    search.strength = strength->number(0.01, 1e6);
  return search;
}

std::vector<std::string_view> keys_of(StudyKind kind) {
  std::vector<std::string_view> keys{"name", "kind", "without", "targets", "classes", "classifier"};
  if (kind == StudyKind::combinations) {
    keys.insert(keys.end(), {"folds", "repeats", "tolerance", "cost"});
  } else {
    keys.insert(keys.end(), {"measure", kind == StudyKind::selection ? "always" : "mutation"});
  }
  return keys;
}

Study default_study(StudyKind kind, MutationKind mutation) {
  Study study{std::string(name_of(kind)), kind, {}, {}, {}};
  if (scores_groups(study)) study.mutation = mutation;
  return study;
}

Study read_study(const config::Node& node, MutationKind mutation) {
  Study study =
      default_study(static_cast<StudyKind>(node.at("kind").choice(study_kind_names)), mutation);
  node.allow(keys_of(study.kind));
  if (const config::Node* name = node.find("name")) study.name = name->text();
  if (study.name.empty()) node.at("name").fail("must not be empty");
  if (const config::Node* classifier = node.find("classifier")) {
    study.classifier = classifier->text();
    if (!learn::is_classifier(study.classifier)) classifier->must_be(learn::classifier_choices());
  }
  read_choice(node, "measure", measure_names, study.measure);
  read_choice(node, "mutation", mutation_names, study.mutation);
  read_count(node, "folds", 2, 100, study.folds);
  read_count(node, "repeats", 1, 100, study.repeats);
  if (const config::Node* tolerance = node.find("tolerance"))
    study.tolerance = tolerance->number(0, 0.5);
  return study;
}

std::string write_study(const Study& study) {
  std::string text = "  - name: " + config::scalar(study.name) + '\n';
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format("    {}: {}\n", key, value);
  };
  add("kind", name_of(study.kind));
  add("without", config::flow_list(study.without));
  add("targets", config::flow_list(study.targets));
  add("classes", config::flow_list(study.classes));
  add("classifier", study.classifier);
  if (is_search(study)) {
    add("measure", name_of(study.measure));
    if (scores_groups(study)) add("mutation", name_of(study.mutation));
    if (!study.always.empty()) add("always", config::flow_list(study.always));
    return text;
  }
  add("folds", study.folds);
  add("repeats", study.repeats);
  add("tolerance", study.tolerance);
  if (!study.costs.empty()) text += "    cost:\n";
  for (const Cost& cost : study.costs) add("  " + config::scalar(cost.group), cost.amount);
  return text;
}

}  // namespace

Experiment read_experiment(const config::Node& root) {
  root.allow({"data", "studies", "search", "forest", "seed"});
  Experiment experiment;
  if (const config::Node* seed = root.find("seed")) experiment.seed = seed->whole(0, UINT64_MAX);
  MutationKind mutation = MutationKind::published;
  if (const config::Node* search = root.find("search")) {
    experiment.search = read_search_section(*search);
    read_choice(*search, "mutation", mutation_names, mutation);
  }
  if (const config::Node* forest = root.find("forest")) {
    forest->allow({"trees"});
    read_count(*forest, "trees", 1, learn::max_trees, experiment.forest.trees);
  }
  const config::Node* studies = root.find("studies");
  if (studies == nullptr) {
    for (const StudyKind kind :
         {StudyKind::importance, StudyKind::redundancy, StudyKind::combinations}) {
      experiment.studies.push_back(default_study(kind, mutation));
    }
    return experiment;
  }
  if (studies->kind != config::Node::Kind::list)
    studies->must_be("a list, as in [{kind: importance}]");
  if (studies->children.empty()) studies->fail("must not be empty");
  std::set<std::string> names;
  for (const config::Node& node : studies->children) {
    const Study& study = experiment.studies.emplace_back(read_study(node, mutation));
    if (!names.insert(study.name).second) {
      node.fail(fmt::format("is a second study named {}; give it another `name`",
                            table::quote(study.name)));
    }
  }
  return experiment;
}

std::string write_experiment(const config::Node& root, const Experiment& experiment) {
  config::Node only_data = root;
  only_data.children = {root.at("data")};
  std::string text =
      fmt::format("seed: {}\n{}\nstudies:\n", experiment.seed, config::emit(only_data));
  for (const Study& study : experiment.studies) text += write_study(study);
  const SearchSettings& search = experiment.search;
  return text + fmt::format(
                    "search:\n  population: {}\n  generations: {}\n  repetitions: {}\n"
                    "{}  null_runs: {}\n  permutations: {}\nforest:\n  trees: {}\n",
                    search.population, search.generations, search.repetitions,
                    search.strength ? fmt::format("  strength: {}\n", *search.strength) : "",
                    search.null_runs, search.permutations, experiment.forest.trees);
}

}  // namespace modalfront::study
