#pragma once

#include <cstddef>
#include <vector>

#include "modalfront/store/ledger.hpp"

namespace modalfront::cluster {

/// A task that is still to be done.
struct Pending {
  std::size_t position = 0;  ///< In the ledger.
  double seconds = 0;        ///< Estimated.
};

/// The order in which to hand tasks out. Those that were begun come first, so that short
/// allocations finish them. The rest go longest first, so that the end is made of short ones; but a
/// class and split stay together, and within them a repetition, since a thread keeps what it
/// prepared for those. O(n log n).
std::vector<Pending> in_working_order(std::vector<Pending> pending, const store::Ledger& ledger);

/// How many tasks a thread should hold when they take about `seconds` each and `left` are left for
/// `threads`. Holding more than one hides the trip to the coordinator, which matters only for short
/// tasks, and at the end would leave other threads idle.
std::size_t tasks_to_hold(double seconds, std::size_t left, std::size_t threads);

}  // namespace modalfront::cluster
