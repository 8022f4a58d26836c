#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include "modalfront/store/status.hpp"

namespace modalfront::cluster {

/// Writes a line to standard error. A log that cannot be written is no reason to stop computing.
void say(const std::string& line);

/// Shows progress on standard error: a bar on a terminal, and ever rarer lines in a log.
class Meter {
 public:
  /// For `tasks` that are estimated to take `work` seconds in all, and `expected` on the clock.
  Meter(std::size_t tasks, double work, double expected);
  ~Meter() { erase_bar(); }

  /// A task of that estimate is over.
  void count(double work);
  /// Cheap unless it is time to show something.
  void show();
  /// Says something without garbling the bar.
  void interject(const std::string& line);

  std::size_t done() const { return done_; }
  double elapsed() const;
  store::Pace pace() const;

 private:
  void erase_bar();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t tasks_;
  std::size_t done_ = 0;
  double work_;
  double work_done_ = 0;
  double expected_;
  double last_count_ = 0;
  bool terminal_;
  bool bar_shown_ = false;
  double next_show_;
};

}  // namespace modalfront::cluster
