#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "cluster/protocol.hpp"
#include "modalfront/cluster/run.hpp"

namespace modalfront::cluster {

/// One rank's working threads.
class Pool {
 public:
  Pool(unsigned threads, std::function<Work()> make_work, double checkpoint_every);
  ~Pool();

  void give(Order order);
  /// What has happened since the last call, waiting at most `patience` for something to.
  Report take(std::chrono::microseconds patience);

 private:
  void work_until_stopped();
  std::optional<store::Record> attempt(Work& work, store::Checkpoint start);

  std::function<Work()> make_work_;
  std::chrono::duration<double> checkpoint_every_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_news_;
  std::deque<store::Checkpoint> waiting_;
  Report report_;
  std::atomic<bool> stopping_ = false;
  unsigned working_;
  std::vector<std::jthread> threads_;
};

}  // namespace modalfront::cluster
