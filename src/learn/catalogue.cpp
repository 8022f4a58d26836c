#include "learn/catalogue.hpp"

#include <fmt/ranges.h>

#include "modalfront/core/error.hpp"

namespace modalfront::learn {
namespace {

constexpr std::string_view automatic = "auto";

template <class Entry>
const Entry* entry_named(std::span<const Entry> entries, std::string_view name) {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  return found == entries.end() ? nullptr : &*found;
}

template <class Entry>
std::vector<std::string_view> names_of(std::span<const Entry> entries) {
  std::vector<std::string_view> names(entries.size());
  std::ranges::transform(entries, names.begin(), &Entry::name);
  return names;
}

void check_within(const Limits& limits, std::string_view name, std::size_t rows,
                  std::size_t columns) {
  const auto require = [&](std::size_t count, std::size_t most, std::string_view what) {
    if (count <= most) return;
    throw InputError("{} takes at most {} {}, not {}; use fewer, or a classifier such as forest",
                     name, most, what, count);
  };
  require(rows, limits.rows, "training rows");
  require(columns, limits.columns, "columns");
  require(std::min(rows, columns), limits.fewer, "training rows or that many columns");
}

}  // namespace

std::span<const Classifier> classifiers() {
#define MODALFRONT_LIST(name) name##_classifier(),
  static const std::vector<Classifier> all{MODALFRONT_CLASSIFIERS(MODALFRONT_LIST)};
#undef MODALFRONT_LIST
  return all;
}

std::span<const Reduction> reductions() {
  static const std::vector<Reduction> all{pca_reduction(), genetic_reduction(),
                                          exhaustive_reduction()};
  return all;
}

std::optional<Recipe> Recipe::named(std::string_view name) {
  if (name == automatic) return Recipe{};
  Recipe recipe;
  if (const std::size_t plus = name.find('+'); plus != std::string_view::npos) {
    recipe.reduction = entry_named(reductions(), name.substr(0, plus));
    if (recipe.reduction == nullptr) return std::nullopt;
    name.remove_prefix(plus + 1);
  }
  recipe.classifier = entry_named(classifiers(), name);
  if (recipe.classifier == nullptr) return std::nullopt;
  return recipe;
}

std::string Recipe::name() const {
  if (reduction != nullptr) return fmt::format("{}+{}", reduction->name, classifier->name);
  return std::string(classifier != nullptr ? classifier->name : automatic);
}

void Recipe::check_limits(std::size_t rows, std::size_t columns) const {
  if (reduction != nullptr) check_within(reduction->limits, reduction->name, rows, columns);
  if (classifier != nullptr) check_within(classifier->limits, classifier->name, rows, columns);
}

std::size_t Recipe::working_bytes(std::size_t rows, std::size_t columns) const {
  std::size_t per_pair = 0;
  for (const Classifier& each : classifiers()) {
    const bool may_learn = classifier != nullptr ? &each == classifier : rows <= each.limits.rows;
    if (may_learn) per_pair = std::max(per_pair, each.bytes_per_pair);
  }
  // A reduction's columns are ranked anew, and PCA's come from a square matrix of their number.
  const bool may_reduce = reduction != nullptr || classifier == nullptr;
  const std::size_t made = may_reduce ? std::min(rows, columns) : 0;
  return per_pair * rows * rows + (20 * rows + 12 * made) * made;
}

std::vector<std::string_view> classifier_names() {
  std::vector<std::string_view> names = names_of(classifiers());
  names.push_back(automatic);
  return names;
}

bool is_classifier(std::string_view name) { return Recipe::named(name).has_value(); }

std::string classifier_choices() {
  return fmt::format("{} or one of {}; any of those may follow a reduction ({}), as in pca+svm",
                     automatic, fmt::join(names_of(classifiers()), ", "),
                     fmt::join(names_of(reductions()), ", "));
}

}  // namespace modalfront::learn
