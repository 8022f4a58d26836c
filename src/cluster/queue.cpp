#include "cluster/queue.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <tuple>

namespace modalfront::cluster {

std::vector<Pending> in_working_order(std::vector<Pending> pending, const store::Ledger& ledger) {
  struct Batch {
    std::size_t first = 0;
    double longest = 0;
  };
  std::map<std::pair<std::string_view, std::uint32_t>, Batch> batches;
  std::vector<std::pair<Pending, const Batch*>> entries;
  entries.reserve(pending.size());
  for (const Pending& entry : pending) {
    const study::Task& task = ledger.tasks()[entry.position];
    Batch& batch =
        batches.try_emplace({task.class_name, task.split}, Batch{entry.position}).first->second;
    batch.longest = std::max(batch.longest, entry.seconds);
    entries.emplace_back(entry, &batch);
  }
  std::ranges::sort(entries, {}, [&](const auto& pair) {
    const auto& [entry, batch] = pair;
    const study::Task& task = ledger.tasks()[entry.position];
    return std::tuple(-batch->longest, batch->first, -entry.seconds, task.kind, task.repetition,
                      entry.position);
  });
  std::ranges::transform(entries, pending.begin(), [](const auto& pair) { return pair.first; });
  std::ranges::stable_partition(
      pending, [&](const Pending& entry) { return ledger.checkpoints().contains(entry.position); });
  return pending;
}

std::size_t tasks_to_hold(double seconds, std::size_t left, std::size_t threads) {
  constexpr double round_trip = 0.005;
  constexpr double most_in_reserve = 16;
  if (seconds > 200 * round_trip) return 1;
  const double reserve = std::min(std::ceil(round_trip / std::max(seconds, 1e-9)), most_in_reserve);
  return 1 + std::min(static_cast<std::size_t>(reserve), left / (2 * threads));
}

}  // namespace modalfront::cluster
