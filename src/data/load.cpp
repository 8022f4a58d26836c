#include "modalfront/data/load.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_map>

#include "data/encode.hpp"
#include "data/guards.hpp"
#include "data/keys.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/data/folds.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

/// Blocks that differ only in case or spaces are one: keeping too much together is the safe error.
std::vector<std::uint32_t> number_blocks(const Labels& labels) {
  std::vector<std::uint32_t> blocks;
  table::Dictionary names;
  std::vector<std::uint32_t> named;
  std::uint32_t next = 0;
  for (const Item& item : labels.items) {
    const std::string name = labels.key(Labels::block_at, item);
    if (name.empty()) {
      blocks.push_back(next++);
      continue;
    }
    const std::size_t place = names.add(table::loose(canonical(name)));
    if (place == named.size()) named.push_back(next++);
    blocks.push_back(named[place]);
  }
  return blocks;
}

/// Pairs of items with the same values in every column, the earlier one first.
std::vector<std::pair<std::uint32_t, std::uint32_t>> find_identical(const Eigen::MatrixXd& values) {
  const auto bits = [&](Eigen::Index row, Eigen::Index column) {
    return std::bit_cast<std::uint64_t>(values(row, column));
  };
  std::vector<std::uint64_t> hashes(values.rows());
  for (Eigen::Index c = 0; c < values.cols(); ++c) {
    for (Eigen::Index r = 0; r < values.rows(); ++r)
      hashes[r] = mix(hashes[r] + golden_gamma + bits(r, c));
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted;
  sorted.reserve(hashes.size());
  for (std::uint32_t row = 0; row < hashes.size(); ++row) sorted.emplace_back(hashes[row], row);
  std::ranges::sort(sorted);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const std::uint32_t first = sorted[i - 1].second, row = sorted[i].second;
    bool same = sorted[i - 1].first == sorted[i].first;
    for (Eigen::Index c = 0; same && c < values.cols(); ++c) same = bits(first, c) == bits(row, c);
    if (same) pairs.emplace_back(first, row);
  }
  std::ranges::sort(pairs);
  return pairs;
}

void tie_identical_rows(Dataset& dataset, std::vector<std::string>& notes) {
  std::vector<std::uint32_t> joined(dataset.blocks.size());
  std::iota(joined.begin(), joined.end(), 0);
  const auto root = [&](std::uint32_t block) {
    while (joined[block] != block) block = joined[block] = joined[joined[block]];
    return block;
  };
  std::vector<std::string> twins;
  for (const auto& [a, b] : find_identical(dataset.values)) {
    joined[root(dataset.blocks[b])] = root(dataset.blocks[a]);
    twins.push_back(dataset.ids[b] + " = " + dataset.ids[a]);
  }
  if (twins.empty()) return;
  notes.push_back(fmt::format("Kept {} in the fold of an item with identical features: {}.",
                              count_of(twins.size(), "item"), table::list_some(twins, 3)));
  std::unordered_map<std::uint32_t, std::uint32_t> numbers;
  for (std::uint32_t& block : dataset.blocks) {
    block = numbers.try_emplace(root(block), numbers.size()).first->second;
  }
}

void take_users_folds(const Spec& spec, const Labels& labels, Dataset& dataset) {
  std::map<std::string, std::uint32_t, decltype(&name_less)> numbers(name_less);
  for (const Item& item : labels.items) {
    if (labels.key(Labels::fold_at, item).empty())
      throw InputError("{}: this item has no fold", labels.where(item));
    numbers[canonical(labels.key(Labels::fold_at, item))];
  }
  std::vector<std::string> names;
  for (auto& [name, number] : numbers) {
    number = dataset.fold_count++;
    names.push_back(table::quote(name));
  }
  if (names.size() < 3 || names.size() > max_folds ||
      spec.folds.value_or(names.size()) != names.size()) {
    throw InputError(
        "{}: the column has {} ({}), but {}; remove `fold` to have folds made",
        spec.labels.fold->where, count_of(names.size(), "fold"), table::list_some(names),
        spec.folds
            ? fmt::format("data.folds is {}", *spec.folds)
            : fmt::format("there must be 3 to {}, for training, validation and test", max_folds));
  }
  for (const Item& item : labels.items)
    dataset.folds.push_back(numbers.at(canonical(labels.key(Labels::fold_at, item))));
}

/// The user's folds are never changed, so they must already keep each block together.
void refuse_straddling(const Labels& labels, const Dataset& dataset, std::string_view shared,
                       std::string_view cure) {
  std::unordered_map<std::uint32_t, std::size_t> first_in;
  for (std::size_t i = 0; i < dataset.blocks.size(); ++i) {
    const std::size_t first = first_in.try_emplace(dataset.blocks[i], i).first->second;
    if (dataset.folds[first] == dataset.folds[i]) continue;
    const Item &a = labels.items[first], &b = labels.items[i];
    throw InputError(
        "{}: item {} is in fold {} and item {} ({}) in fold {}, but {}. Put them in one "
        "fold, or {}",
        labels.where(b), table::quote(labels.id(b)), table::quote(labels.key(Labels::fold_at, b)),
        table::quote(labels.id(a)), labels.where(a), table::quote(labels.key(Labels::fold_at, a)),
        shared, cure);
  }
}

}  // namespace

Loaded load(const Spec& spec, Seed seed) {
  Loaded loaded;
  auto& [dataset, notes, dropped, schema] = loaded;
  Labels labels;
  std::vector<Sheet> sheets;
  {
    Files files(spec);  // Keeps whole tables, which are not needed after this.
    labels = read_labels(spec.labels, files, notes);
    for (const GroupSpec& group : spec.groups) {
      for (const Part& part : group.parts) {
        sheets.push_back(read_sheet(spec, group, part, files, notes));
      }
    }
  }
  dropped = labels.items.size();
  join(spec, labels, sheets, notes);
  dropped -= labels.items.size();

  const Files files(spec);
  for (const Item& item : labels.items) dataset.ids.push_back(labels.id(item));
  dataset.classes = make_classes(spec.labels, labels, files, notes);
  dataset.blocks = number_blocks(labels);
  if (spec.labels.block) {
    const auto alone = std::ranges::count_if(
        labels.items, [&](const Item& item) { return labels.key(Labels::block_at, item).empty(); });
    if (alone > 0)
      notes.push_back(fmt::format("Found {} without a block.", count_of(alone, "item")));
  }
  if (auto leaks = find_leaks(dataset, sheets); !leaks.empty()) {
    throw LeakError(spec.where, std::move(leaks));
  }
  schema.missing_items = spec.missing_items;
  schema.tables.push_back(std::move(labels.schema));
  encode(sheets, files, dataset, schema, notes);

  if (spec.labels.fold) {
    take_users_folds(spec, labels, dataset);
    refuse_straddling(labels, dataset, "they share a block", "remove `fold` or `block`");
  }
  if (spec.tie_identical_rows) tie_identical_rows(dataset, notes);
  if (spec.labels.fold) {
    refuse_straddling(labels, dataset, "identical features tie them",
                      "set data.identical_rows to `ignore`");
  } else {
    dataset.fold_count = spec.folds.value_or(3);
    dataset.folds = make_folds(dataset, dataset.fold_count, seed);
  }
  return loaded;
}

}  // namespace modalfront::data
