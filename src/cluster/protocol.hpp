// What the coordinator and a rank's pool say to each other, directly or through MPI.
#pragma once

#include <cstdint>
#include <vector>

#include "modalfront/store/ledger.hpp"

namespace modalfront::cluster {

struct Order {
  /// Each with the state to start from, which is usually empty.
  std::vector<store::Checkpoint> tasks;
  /// Drop the tasks that have not begun, checkpoint those that have, and end.
  bool stop = false;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(tasks, stop);
  }
};

struct Report {
  std::vector<store::Record> records;
  /// How many tasks the pool is through with, since its last report.
  std::uint32_t released = 0;
  /// This rank was signalled, and the coordinator may not have been.
  bool signalled = false;
  /// The pool has stopped, and no report follows.
  bool last = false;

  bool empty() const { return records.empty() && released == 0 && !signalled && !last; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(records, released, signalled, last);
  }
};

}  // namespace modalfront::cluster
