#include "study/settings.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <span>

#include "study/sections.hpp"

namespace modalfront::study {
namespace {

static_assert(std::endian::native == std::endian::little, "fingerprints hash bytes as they lie");

/// XXH3, whose values are fixed for good, chained over pieces.
class Fingerprint {
 public:
  template <class Range>
  Fingerprint& add(const Range& range) {
    const auto bytes = std::as_bytes(std::span(range));
    hash_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash_);
    return *this;
  }

  /// The count lets a reader see at once what kind of change it was.
  std::string describe(std::size_t count, std::string_view things) const {
    return fmt::format("{} {}, {:016x}", count, things, hash_);
  }

 private:
  std::uint64_t hash_ = 0;
};

void list_data_settings(const data::Dataset& dataset, std::vector<Setting>& settings) {
  Fingerprint ids, classes;
  for (const std::string& id : dataset.ids) ids.add(id);
  for (const data::Class& each : dataset.classes)
    classes.add(each.name).add(each.parent).add(each.items);
  settings.push_back({"data.items", ids.describe(dataset.ids.size(), "items")});
  settings.push_back({"data.classes", classes.describe(dataset.classes.size(), "classes")});
  settings.push_back(
      {"data.blocks",
       Fingerprint().add(dataset.blocks).describe(std::ranges::max(dataset.blocks) + 1, "blocks")});
  settings.push_back(
      {"data.folds", Fingerprint().add(dataset.folds).describe(dataset.fold_count, "folds")});

  std::vector<std::string> order;
  const std::size_t items = dataset.ids.size();
  for (const data::Group& group : dataset.groups) {
    Fingerprint columns;
    for (const std::uint32_t c : group.columns) {
      columns.add(dataset.columns[c].name);
      if (group.parent.empty()) columns.add(std::span(dataset.values.data() + c * items, items));
    }
    if (group.parent.empty()) order.push_back(group.name);
    settings.push_back(
        {"data.groups." + group.name, columns.describe(group.columns.size(), "columns")});
  }
  settings.push_back({"data.groups", config::flow_list(order)});
}

/// The study's kind, and how it departs from the defaults. It is one setting, since a key that
/// only one of two designs has is no difference between them.
std::string describe_method(const Study& study) {
  const Study usual;
  std::string text(name_of(study.kind));
  if (study.classifier != usual.classifier) text += " with classifier " + study.classifier;
  if (study.measure != usual.measure)
    text += fmt::format(" with measure {}", name_of(study.measure));
  if (study.mutation != usual.mutation)
    text += fmt::format(" with mutation {}", name_of(study.mutation));
  if (!study.always.empty()) text += " with always " + config::flow_list(study.always);
  if (study.folds != usual.folds) text += fmt::format(" with {} folds", study.folds);
  return text;
}

}  // namespace

std::vector<Setting> list_settings(const Experiment& experiment, const data::Dataset& dataset) {
  const SearchSettings& search = experiment.search;
  std::vector<Setting> settings{
      {"method", std::to_string(method_version)},
      {"seed", std::to_string(experiment.seed)},
      {"search.population", std::to_string(search.population)},
      {"search.generations", std::to_string(search.generations)},
      {"search.strength", search.strength ? fmt::format("{}", *search.strength) : "default"},
      {"forest.trees", std::to_string(experiment.forest.trees)}};
  if (search.permutations > 0) {
    settings.push_back({"search.permutations", std::to_string(search.permutations)});
  }
  for (const Study& study : experiment.studies) {
    std::vector<std::string> without = study.without;
    std::ranges::sort(without);
    settings.push_back({"studies." + study.name + ".kind", describe_method(study)});
    settings.push_back({"studies." + study.name + ".without", config::flow_list(without)});
    // Elsewhere each task names its target, so another target only adds tasks.
    if (!scores_groups(study)) {
      settings.push_back({"studies." + study.name + ".targets", config::flow_list(study.targets)});
    }
  }
  list_data_settings(dataset, settings);
  return settings;
}

}  // namespace modalfront::study
