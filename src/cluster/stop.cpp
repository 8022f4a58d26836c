#include "cluster/stop.hpp"

#include <algorithm>
#include <atomic>
#include <ctime>

#include "cluster/environment.hpp"

namespace modalfront::cluster {
namespace {

std::atomic<bool> signal_came = false;
std::atomic<Deadline> termination = Deadline::max();
static_assert(std::atomic<Deadline>::is_always_lock_free, "a signal handler sets it");

}  // namespace

CaughtSignal::CaughtSignal(int number) : number_(number) {
  struct sigaction action {};
  action.sa_handler = [](int came) {
    signal_came = true;
    if (came == SIGTERM) termination = std::min(termination.load(), Deadline::clock::now());
  };
  action.sa_flags = static_cast<int>(number == SIGINT ? SA_RESTART | SA_RESETHAND : SA_RESTART);
  ::sigaction(number, &action, &before_);
}

CaughtSignal::~CaughtSignal() {
  // SLURM's warning may yet come while the summary is printed, and must not kill a finished run.
  if (number_ != SIGUSR1) ::sigaction(number_, &before_, nullptr);
}

bool signalled() { return signal_came; }

void forget_signals() {
  signal_came = false;
  termination = Deadline::max();
}

bool terminated_for(std::chrono::seconds time) {
  return Deadline::clock::now() - time >= termination.load();
}

Deadline deadline_from_now(std::optional<double> time_limit) {
  constexpr double never = 1e9;
  double seconds = time_limit.value_or(never);
  if (const auto end = environment_number("SLURM_JOB_END_TIME")) {
    const auto left = static_cast<double>(*end - std::time(nullptr));
    // An end in the past is that of a job whose limit was raised, or of some other job.
    if (left > 0) seconds = std::min(seconds, left - std::min(left / 4, 60.0));
  }
  return std::chrono::steady_clock::now() +
         std::chrono::duration_cast<Deadline::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace modalfront::cluster
