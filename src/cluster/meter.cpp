#include "cluster/meter.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "modalfront/cluster/duration.hpp"

namespace modalfront::cluster {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void say(const std::string& line) { std::fputs((line + '\n').c_str(), stderr); }

Meter::Meter(std::size_t tasks, double work, double expected)
    : tasks_(tasks),
      work_(work),
      expected_(expected),
      terminal_(::isatty(STDERR_FILENO) != 0),
      next_show_(terminal_ ? 0 : 10) {}

void Meter::count(double work) {
  ++done_;
  work_done_ += work;
  last_count_ = elapsed();
}

double Meter::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

store::Pace Meter::pace() const {
  const double now = elapsed();
  const double share = work_ > 0 ? work_done_ / work_ : 0;
  // The estimate counts as much as a measurement of the first hundredth, and soon gives way.
  const double total = (last_count_ + 0.01 * expected_) / (share + 0.01);
  const double left_at_last_count = total * (1 - share);
  // An overdue task is not thereby about to end.
  const double left = std::max(left_at_last_count - (now - last_count_), left_at_last_count / 4);
  return {now > 0 ? static_cast<double>(done_) / now : 0, std::max(left, 0.0)};
}

void Meter::show() {
  const double now = elapsed();
  if (now < next_show_) return;
  next_show_ = now + (terminal_ ? 0.1 : std::min(now, 300.0));
  const std::string text = fmt::format("{} of {} tasks, {} gone, about {} left", done_, tasks_,
                                       format_duration(now), format_duration(pace().seconds_left));
  if (!terminal_) return say(text);
  constexpr std::size_t width = 20;
  const std::string filled(width * done_ / tasks_, '#');
  const std::string line = fmt::format("[{:-<{}}] {}", filled, width, text);
  std::fputs((erase_line + line.substr(0, terminal_width() - 1)).c_str(), stderr);
  bar_shown_ = true;
}

void Meter::interject(const std::string& line) {
  erase_bar();
  say(line);
}

void Meter::erase_bar() {
  if (bar_shown_) std::fputs(erase_line, stderr);
  bar_shown_ = false;
}

}  // namespace modalfront::cluster
