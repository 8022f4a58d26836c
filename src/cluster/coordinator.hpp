#pragma once

#include <exception>
#include <vector>

#include "cluster/meter.hpp"
#include "cluster/pool.hpp"
#include "cluster/queue.hpp"
#include "cluster/stop.hpp"
#include "cluster/world.hpp"
#include "modalfront/store/writer.hpp"

namespace modalfront::cluster {

/// Feeds every rank's pool, its own like the others, and records what comes back.
class Coordinator {
 public:
  /// `threads` has each rank's. `queue` is in working order, and not empty.
  Coordinator(World& world, const std::vector<unsigned>& threads, Pool& pool, store::Writer& writer,
              std::vector<Pending> queue);

  /// Returns when every pool has stopped or soon after TERM, with the store's error if it had one.
  std::exception_ptr run(Deadline deadline);
  /// Every task has finished or failed.
  bool through() const { return meter_.done() == queue_.size(); }
  bool all_stopped() const { return stopped_ranks_ == ranks_.size(); }

 private:
  struct Rank {
    std::size_t threads = 0;
    std::size_t holding = 0;
  };

  void hand_out();
  void stop_all();
  void deliver(int rank, Order order);
  void take(int rank, Report report);
  void record(store::Record news);

  World& world_;
  Pool& pool_;
  store::Writer& writer_;
  std::vector<Pending> queue_;
  std::vector<double> estimates_;  ///< By position in the ledger.
  std::vector<Rank> ranks_;
  std::size_t threads_;
  Meter meter_;
  std::size_t handed_out_ = 0;
  std::size_t failed_ = 0;
  std::size_t stopped_ranks_ = 0;
  bool warned_ = false;
  bool stopping_ = false;
  std::exception_ptr write_error_;
};

}  // namespace modalfront::cluster
