#include "modalfront/data/split.hpp"

#include <algorithm>
#include <map>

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

}  // namespace

Split make_split(const Dataset& dataset, const Class& target, std::uint32_t number, Seed seed) {
  const std::uint32_t k = dataset.fold_count;
  std::vector<std::uint8_t> is_positive(dataset.ids.size());
  for (const std::uint32_t item : target.items) is_positive[item] = 1;

  Split split;
  Items positives, candidates;
  for (std::uint32_t item = 0; item < dataset.ids.size(); ++item) {
    const std::uint32_t place = (dataset.folds[item] + k - (number - 1)) % k;
    if (place == k - 1) {
      split.test.items.push_back(item);
    } else if (place == k - 2) {
      split.validation.items.push_back(item);
    } else {
      (is_positive[item] != 0 ? positives : candidates).push_back(item);
    }
  }

  Random random(derive(seed, "split", target.name, number));
  Items& train = split.train.items;
  train = draw_negatives(dataset, target, candidates, positives.size(), random);
  if (train.size() < positives.size()) positives = draw_evenly({positives}, train.size(), random);
  train.insert(train.end(), positives.begin(), positives.end());
  std::ranges::sort(train);

  for (Sample* sample : {&split.train, &split.validation, &split.test}) {
    for (const std::uint32_t item : sample->items) sample->positive.push_back(is_positive[item]);
  }
  return split;
}

}  // namespace modalfront::data
