#include "modalfront/data/folds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace modalfront::data {
namespace {

constexpr std::uint32_t least_positives = 3;

/// How many of a block's items are in one stratum: a class, or all items.
struct Load {
  std::uint32_t stratum = 0;
  std::int64_t count = 0;
};
using Loads = std::vector<Load>;  // By rising stratum.

/// Lowers the chi-square of folds against strata, the sum of count^2 / stratum size. It is kept in
/// integers, so every machine takes the same steps and no step is ever undone.
class Balancer {
 public:
  Balancer(const Dataset& dataset, std::uint32_t folds) : folds_(folds) {
    kind_of_.resize(dataset.blocks.empty() ? 0 : std::ranges::max(dataset.blocks) + 1);
    // Parents and the folds' sizes count for so little that they never cost a small class an item.
    const std::int64_t discount = 8 * std::int64_t{folds};
    const std::vector<const Class*> finest = finest_classes(dataset);
    for (const Class& each : dataset.classes) {
      add_stratum(dataset, each.items, std::ranges::binary_search(finest, &each) ? 1 : discount);
    }
    std::vector<std::uint32_t> all(dataset.blocks.size());
    std::iota(all.begin(), all.end(), 0);
    add_stratum(dataset, all, discount);
    counts_.resize(folds * weights_.size());
    fold_of_.resize(kind_of_.size());
  }

  /// Each block takes the fold that it crowds least. The heaviest are the large ones and those of
  /// rare classes.
  void place_greedily(Random& random, bool heaviest_first) {
    order_.resize(kind_of_.size());
    std::iota(order_.begin(), order_.end(), 0);
    random.shuffle(order_);
    if (heaviest_first) {
      std::vector<std::pair<std::int64_t, std::uint32_t>> weighed;
      weighed.reserve(order_.size());
      for (const std::uint32_t block : order_) weighed.emplace_back(-overlap(block, block), block);
      std::ranges::stable_sort(weighed, {}, [](const auto& entry) { return entry.first; });
      for (std::size_t i = 0; i < order_.size(); ++i) order_[i] = weighed[i].second;
    }
    std::ranges::fill(counts_, 0);
    for (const std::uint32_t block : order_) {
      const auto start = static_cast<std::uint32_t>(random.below(folds_));
      std::uint32_t best = start;
      for (std::uint32_t step = 1; step < folds_; ++step) {
        const std::uint32_t fold = (start + step) % folds_;
        if (crowding(block, fold) < crowding(block, best)) best = fold;
      }
      fold_of_[block] = best;
      count_in(block, 1);
    }
  }

  /// Moves and swaps blocks while that helps, trying about `budget` swaps a pass.
  void improve(Random& random, std::size_t budget) {
    const std::size_t n = kind_of_.size();
    const std::size_t partners = std::min(n, budget / std::max<std::size_t>(1, n));
    bool improved = true;
    for (int pass = 0; improved && pass < 20; ++pass) {
      improved = false;
      for (std::size_t a = 0; a < n; ++a) {
        for (std::uint32_t fold = 0; fold < folds_; ++fold) {
          if (fold == fold_of_[a] || move_cost(a, fold) >= 0) continue;
          move(a, fold);
          improved = true;
        }
        for (std::size_t i = 0; i < partners; ++i) {
          if (try_swap(a, partners == n ? i : random.below(n))) improved = true;
        }
      }
    }
  }

  std::int64_t cost() const {
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      sum += weights_[i % weights_.size()] * counts_[i] * counts_[i];
    }
    return sum;
  }

  const std::vector<std::uint32_t>& fold_of_block() const { return fold_of_; }

 private:
  void add_stratum(const Dataset& dataset, const std::vector<std::uint32_t>& items,
                   std::int64_t discount) {
    const auto stratum = static_cast<std::uint32_t>(weights_.size());
    weights_.push_back((std::int64_t{1} << 32) / discount /
                       std::max<std::int64_t>(1, std::ssize(items)));
    in_stratum_.resize(kind_of_.size());
    for (const std::uint32_t item : items) ++in_stratum_[dataset.blocks[item]];
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> new_kinds;
    for (const std::uint32_t item : items) {
      const std::uint32_t count = std::exchange(in_stratum_[dataset.blocks[item]], 0);
      if (count == 0) continue;
      std::uint32_t& kind = kind_of_[dataset.blocks[item]];
      const auto [entry, added] = new_kinds.try_emplace({kind, count}, kinds_.size());
      if (added) kinds_.emplace_back(kinds_[kind]).push_back({stratum, count});
      kind = entry->second;
    }
  }

  const Loads& loads(std::size_t block) const { return kinds_[kind_of_[block]]; }

  std::int64_t crowding(std::size_t block, std::uint32_t fold) const {
    std::int64_t sum = 0;
    for (const auto [s, count] : loads(block)) {
      sum += weights_[s] * count * counts_[fold * weights_.size() + s];
    }
    return sum;
  }

  std::int64_t overlap(std::size_t a, std::size_t b) const {
    std::int64_t sum = 0;
    auto other = loads(b).begin();
    for (const auto [s, count] : loads(a)) {
      while (other != loads(b).end() && other->stratum < s) ++other;
      if (other != loads(b).end() && other->stratum == s) sum += weights_[s] * count * other->count;
    }
    return sum;
  }

  /// Half the change in cost.
  std::int64_t move_cost(std::size_t block, std::uint32_t to) const {
    return crowding(block, to) - crowding(block, fold_of_[block]) + overlap(block, block);
  }

  bool try_swap(std::size_t a, std::size_t b) {
    const std::uint32_t from = fold_of_[a], to = fold_of_[b];
    if (from == to || kind_of_[a] == kind_of_[b]) return false;
    if (move_cost(a, to) + move_cost(b, from) - 2 * overlap(a, b) >= 0) return false;
    move(a, to);
    move(b, from);
    return true;
  }

  void count_in(std::size_t block, int sign) {
    for (const auto [s, count] : loads(block)) {
      counts_[fold_of_[block] * weights_.size() + s] += sign * count;
    }
  }

  void move(std::size_t block, std::uint32_t to) {
    count_in(block, -1);
    fold_of_[block] = to;
    count_in(block, 1);
  }

  std::uint32_t folds_;
  std::vector<Loads> kinds_ = {Loads()};  ///< Blocks with the same loads share them.
  std::vector<std::uint32_t> kind_of_, in_stratum_;
  std::vector<std::int64_t> weights_;  ///< By stratum.
  std::vector<std::int64_t> counts_;   ///< Folds by strata.
  std::vector<std::uint32_t> fold_of_, order_;
};

}  // namespace

std::vector<std::uint32_t> make_folds(const Dataset& dataset, std::uint32_t count, Seed seed) {
  constexpr std::size_t swap_budget = 300'000;
  Random random(derive(seed, "folds"));
  Balancer balancer(dataset, count);
  // A few large blocks make many local optima, and are cheap to try again.
  const std::size_t blocks = balancer.fold_of_block().size();
  const std::size_t starts = std::clamp<std::size_t>(swap_budget / (blocks * blocks + 1), 1, 32);
  std::vector<std::uint32_t> best;
  std::int64_t least = INT64_MAX;
  for (std::size_t start = 0; start < starts; ++start) {
    balancer.place_greedily(random, start == 0);
    balancer.improve(random, swap_budget);
    if (balancer.cost() < least) {
      least = balancer.cost();
      best = balancer.fold_of_block();
    }
  }
  std::vector<std::uint32_t> folds;
  folds.reserve(dataset.blocks.size());
  for (const std::uint32_t block : dataset.blocks) folds.push_back(best[block]);
  return folds;
}

std::vector<std::uint32_t> count_by_fold(const Dataset& dataset, const Class& target) {
  std::vector<std::uint32_t> counts(dataset.fold_count);
  for (const std::uint32_t item : target.items) ++counts[dataset.folds[item]];
  return counts;
}

std::optional<std::string> reason_to_skip(const Dataset& dataset, const Class& target) {
  const std::vector<std::uint32_t> positives = count_by_fold(dataset, target);
  if (std::ranges::min(positives) < least_positives) {
    return fmt::format("its folds have {} of its items, and each needs {}",
                       fmt::join(positives, ", "), least_positives);
  }
  for (std::uint32_t fold = 0; fold < dataset.fold_count; ++fold) {
    if (std::ranges::count(dataset.folds, fold) == positives[fold]) {
      return fmt::format("fold {} has no item of another class", fold + 1);
    }
  }
  return std::nullopt;
}

std::vector<const Class*> finest_classes(const Dataset& dataset) {
  std::set<std::string_view> parents;
  for (const Class& each : dataset.classes) parents.insert(each.parent);
  std::vector<const Class*> finest;
  for (const Class& each : dataset.classes) {
    if (!parents.contains(each.name)) finest.push_back(&each);
  }
  return finest;
}

bool is_multi_label(const Dataset& dataset) {
  std::vector<std::uint32_t> top(dataset.ids.size()), sub(dataset.ids.size());
  for (const Class& each : dataset.classes) {
    for (const std::uint32_t item : each.items) ++(each.parent.empty() ? top : sub)[item];
  }
  return std::ranges::any_of(top, [](std::uint32_t count) { return count != 1; }) ||
         std::ranges::any_of(sub, [](std::uint32_t count) { return count > 1; });
}

}  // namespace modalfront::data
