#include "modalfront/data/split.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "modalfront/data/folds.hpp"

namespace modalfront::data {
namespace {

using Items = std::vector<std::uint32_t>;

/// Up to `wanted` items, as evenly over the pools as their sizes allow. The seed decides which
/// pools give one more.
Items draw_evenly(std::vector<Items> pools, std::size_t wanted, Random& random) {
  for (Items& pool : pools) random.shuffle(pool);
  random.shuffle(pools);
  Items drawn;
  while (drawn.size() < wanted) {
    std::erase_if(pools, [](const Items& pool) { return pool.empty(); });
    if (pools.empty()) break;
    for (Items& pool : pools) {
      if (drawn.size() == wanted) break;
      drawn.push_back(pool.back());
      pool.pop_back();
    }
  }
  return drawn;
}

Items draw_negatives(const Dataset& dataset, const Class& target, const Items& candidates,
                     std::size_t positives, Random& random) {
  if (is_multi_label(dataset)) return draw_evenly({candidates}, positives, random);

  // Each item's class at the target's level, or its top class if it has none there.
  std::vector<const Class*> class_of(dataset.ids.size());
  for (const Class& each : dataset.classes) {
    if (!each.parent.empty() && target.parent.empty()) continue;
    for (const std::uint32_t item : each.items) {
      if (class_of[item] == nullptr || !each.parent.empty()) class_of[item] = &each;
    }
  }
  std::map<std::string_view, Items> siblings, others;
  for (const std::uint32_t item : candidates) {
    const Class& own = *class_of[item];
    const bool sibling = own.parent == target.parent || own.name == target.parent;
    (sibling ? siblings : others)[own.name].push_back(item);
  }
  Items negatives;
  for (auto* side : {&siblings, &others}) {
    std::vector<Items> pools;
    for (auto& [name, pool] : *side) pools.push_back(std::move(pool));
    const Items drawn = draw_evenly(std::move(pools), positives, random);
    negatives.insert(negatives.end(), drawn.begin(), drawn.end());
  }
  return negatives;
}

Sample sample_of(const Class& target, Items items) {
  Sample sample{std::move(items), {}};
  auto member = target.items.begin();
  for (const std::uint32_t item : sample.items) {
    while (member != target.items.end() && *member < item) ++member;
    sample.positive.push_back(member != target.items.end() && *member == item ? 1 : 0);
  }
  return sample;
}

}  // namespace

Sample draw_balanced(const Dataset& dataset, const Class& target,
                     std::span<const std::uint32_t> items, Seed seed) {
  Items positives, candidates;
  std::ranges::set_intersection(items, target.items, std::back_inserter(positives));
  std::ranges::set_difference(items, target.items, std::back_inserter(candidates));
  Random random(seed);
  Items drawn = draw_negatives(dataset, target, candidates, positives.size(), random);
  if (drawn.size() < positives.size()) positives = draw_evenly({positives}, drawn.size(), random);
  drawn.insert(drawn.end(), positives.begin(), positives.end());
  std::ranges::sort(drawn);
  return sample_of(target, std::move(drawn));
}

Split make_split(const Dataset& dataset, const Class& target, std::uint32_t number, Seed seed) {
  const std::uint32_t k = dataset.fold_count;
  Items train, validation, test;
  for (std::uint32_t item = 0; item < dataset.ids.size(); ++item) {
    const std::uint32_t place = (dataset.folds[item] + k - (number - 1)) % k;
    (place == k - 1 ? test : place == k - 2 ? validation : train).push_back(item);
  }
  return {draw_balanced(dataset, target, train, derive(seed, "split", target.name, number)),
          sample_of(target, std::move(validation)), sample_of(target, std::move(test))};
}

double median_of_present(const double* column, std::span<const std::uint32_t> items) {
  std::vector<double> present;
  for (const std::uint32_t item : items) {
    if (!std::isnan(column[item])) present.push_back(column[item]);
  }
  if (present.empty()) return 0;
  const auto upper = present.begin() + std::ssize(present) / 2;
  std::ranges::nth_element(present, upper);
  if (present.size() % 2 == 1) return *upper;
  const double lower = *std::max_element(present.begin(), upper);
  const double middle = std::midpoint(lower, *upper);
  return std::isnan(middle) ? 0 : middle;  // Between the two infinities.
}

}  // namespace modalfront::data
