// The reasons to stop early.
#pragma once

#include <chrono>
#include <csignal>
#include <optional>

namespace modalfront::cluster {

/// While it lives, a signal only makes `signalled` true.
class CaughtSignal {
 public:
  /// A second INT is not caught, for the user who will not wait.
  explicit CaughtSignal(int number);
  CaughtSignal(const CaughtSignal&) = delete;
  CaughtSignal& operator=(const CaughtSignal&) = delete;
  ~CaughtSignal();

 private:
  int number_;
  struct sigaction before_ {};
};

bool signalled();
void forget_signals();

using Deadline = std::chrono::steady_clock::time_point;

/// TERM came at least this long ago. It is also how a launcher ends a job in which a rank has died,
/// so after it no rank may wait long for another.
bool terminated_for(std::chrono::seconds time);

/// `time_limit` seconds from now, or shortly before SLURM_JOB_END_TIME if that is sooner.
Deadline deadline_from_now(std::optional<double> time_limit);

}  // namespace modalfront::cluster
