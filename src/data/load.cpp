#include "modalfront/data/load.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_map>

#include "data/encode.hpp"
#include "data/guards.hpp"
#include "data/keys.hpp"
#include "modalfront/data/folds.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

/// Blocks that differ only in case or spaces are one: keeping too much together is the safe error.
std::vector<std::uint32_t> number_blocks(const Labels& labels) {
  std::vector<std::uint32_t> blocks;
  std::unordered_map<std::string, std::uint32_t> numbers;
  std::uint32_t next = 0;
  for (const Item& item : labels.items) {
    const std::uint32_t number =
        item.block.empty()
            ? next
            : numbers.try_emplace(table::loose(canonical(item.block)), next).first->second;
    next += number == next ? 1 : 0;
    blocks.push_back(number);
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
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  std::unordered_map<std::uint64_t, std::uint32_t> first_with;
  for (std::uint32_t row = 0; row < hashes.size(); ++row) {
    const std::uint32_t first = first_with.try_emplace(hashes[row], row).first->second;
    bool same = first != row;
    for (Eigen::Index c = 0; same && c < values.cols(); ++c) same = bits(first, c) == bits(row, c);
    if (same) pairs.emplace_back(first, row);
  }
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
                              counted(twins.size(), "item"), table::list_some(twins, 3)));
  std::unordered_map<std::uint32_t, std::uint32_t> numbers;
  for (std::uint32_t& block : dataset.blocks) {
    block = numbers.try_emplace(root(block), numbers.size()).first->second;
  }
}

void take_users_folds(const Spec& spec, const Labels& labels, Dataset& dataset) {
  std::map<std::string, std::uint32_t, decltype(&name_less)> numbers(name_less);
  for (const Item& item : labels.items) {
    if (item.fold.empty())
      throw InputError("{}: this item has no fold", labels.rows.where(item.row));
    numbers[canonical(item.fold)];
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
        spec.labels.fold->where, counted(names.size(), "fold"), table::list_some(names),
        spec.folds
            ? fmt::format("data.folds is {}", *spec.folds)
            : fmt::format("there must be 3 to {}, for training, validation and test", max_folds));
  }
  for (const Item& item : labels.items) dataset.folds.push_back(numbers.at(canonical(item.fold)));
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
        labels.rows.where(b.row), table::quote(b.id), table::quote(b.fold), table::quote(a.id),
        labels.rows.where(a.row), table::quote(a.fold), shared, cure);
  }
}

}  // namespace

Loaded load(const Spec& spec, Seed seed) {
  Loaded loaded;
  auto& [dataset, notes, dropped] = loaded;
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
  for (const Item& item : labels.items) dataset.ids.push_back(item.id);
  dataset.classes = make_classes(spec.labels, labels, files, notes);
  dataset.blocks = number_blocks(labels);
  if (spec.labels.block) {
    const auto alone = std::ranges::count(labels.items, "", &Item::block);
    if (alone > 0)
      notes.push_back(fmt::format("Found {} without a block.", counted(alone, "item")));
  }
  if (auto leaks = find_leaks(dataset, sheets); !leaks.empty()) {
    throw LeakError(spec.where, std::move(leaks));
  }
  encode(sheets, files, dataset, notes);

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
