// The one scheduler, the same for a laptop and a cluster. Rank 0 is the coordinator: it loads the
// plan, broadcasts it, hands out tasks on demand and alone touches files. Every rank, the
// coordinator too, works on tasks in a pool of threads.
//
// When things go wrong:
//  - A task throws: it is recorded as failed, and the rest go on.
//  - USR1, TERM or INT reaches any rank, or time is up: running tasks are checkpointed, and the
//    store is published.
//  - The coordinator cannot load or write: it dismisses the workers, and then throws.
//  - A rank dies: the launcher ends the job, and no rank holds that up. The journal has every
//  finished task.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "modalfront/store/ledger.hpp"
#include "modalfront/study/runner.hpp"

namespace modalfront::cluster {

/// Does tasks on one thread, as `study::Runner::run` does.
using Work = std::function<std::optional<study::Result>(const study::Task&, const study::Control&)>;

/// All that the scheduler knows of what is computed.
struct Computation {
  /// Called on the coordinator only.
  std::function<study::Plan()> load;
  /// Seconds for each task. Called on the coordinator only.
  std::function<std::vector<double>(const study::Plan&, std::span<const study::Task>)> estimate;
  /// Called by each thread before its first task, and again after one that threw.
  std::function<Work(const study::Plan&)> make_work;
};

struct RunOptions {
  std::filesystem::path store;
  /// For each rank. 0 is its share of the cores that it may use.
  unsigned threads = 0;
  store::Shard shard;
  /// Another store, whose results are copied rather than computed again.
  std::optional<std::filesystem::path> reuse;
  /// Seconds from the start. The end of a SLURM allocation is a limit too.
  std::optional<double> time_limit;
  /// Seconds between the checkpoints of a long task, which are for stops that give no warning.
  double checkpoint_every = 120;
};

/// The values are the program's exit statuses.
enum class Ending : std::uint8_t {
  complete = 0,
  failed = 1,   ///< Every task was tried, and some threw.
  stopped = 3,  ///< Some tasks were not tried to their end.
};

struct Outcome {
  store::Ledger ledger;
  Ending ending = Ending::complete;
};

/// Computes what the store lacks, and reports progress on standard error. All ranks call it, once
/// if MPI launched them; only the coordinator gets an outcome.
std::optional<Outcome> run(const Computation& computation, const RunOptions& options);

}  // namespace modalfront::cluster
