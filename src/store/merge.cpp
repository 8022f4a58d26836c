#include "modalfront/store/merge.hpp"

#include "modalfront/core/error.hpp"
#include "store/disk.hpp"

namespace modalfront::store {

Ledger merge(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output) {
  if (inputs.empty()) throw InputError("there are no stores to merge");
  const Files target(output);
  const Lock lock(target);
  std::vector<Files> sources(inputs.begin(), inputs.end());
  if (target.has_store()) {
    sources.push_back(target);
  } else if (exists(target.journal)) {
    throw InputError(
        "{} is left from a run whose store is gone. Put that store back or delete the journal, or "
        "name another store with -o.",
        target.journal.string());
  }

  std::optional<Ledger> merged;
  std::string merged_name;
  for (const Files& source : sources) {
    const Ledger next = load(source).ledger;
    if (merged && next.tasks().size() <= merged->tasks().size()) {
      merged->absorb(next, source.name, merged_name);
      continue;
    }
    Ledger wider(next.design());
    wider.absorb(next, source.name, source.name);
    if (merged) wider.absorb(*merged, merged_name, source.name);
    merged = std::move(wider);
    merged_name = source.name;
  }
  publish(target, lock, *merged);
  std::filesystem::remove(target.journal);
  return std::move(*merged);
}

}  // namespace modalfront::store
