#include "store/lock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>
#include <system_error>

#include "modalfront/core/error.hpp"
#include "modalfront/store/writer.hpp"

namespace modalfront::store {
namespace {

using namespace std::chrono_literals;

/// Names the set of processes that this one can see: the kernel's boot and the pid namespace.
std::string process_space() {
  std::string boot;
  std::istringstream(read_if_present("/proc/sys/kernel/random/boot_id").value_or("")) >> boot;
  std::error_code error;
  const std::string space = std::filesystem::read_symlink("/proc/self/ns/pid", error);
  return boot.empty() || error ? "unknown" : boot + "/" + space;
}

/// When a process started, which tells it from a later one of the same number; "dead" if it is.
std::string process_start(std::int64_t process) {
  const auto status = read_if_present(fmt::format("/proc/{}/stat", process));
  if (!status || status->empty()) return "dead";
  std::istringstream fields(status->substr(status->rfind(')') + 1));
  std::string field;
  fields >> field;
  if (field == "Z" || field == "X") return "dead";
  for (int number = 4; number <= 22; ++number) fields >> field;
  return field;
}

std::string own_identity() {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return fmt::format("{} {} {} {}\n", host[0] != 0 ? host.data() : "unnamed", ::getpid(),
                     process_space(), process_start(::getpid()));
}

struct Owner {
  LiveWriter writer;
  std::string space;
  std::string start;

  explicit Owner(const std::string& text) {
    std::istringstream(text) >> writer.host >> writer.process >> space >> start >>
        writer.pace.tasks_per_second >> writer.pace.seconds_left;
  }

  /// Nothing if its process cannot be seen from here.
  std::optional<bool> alive() const {
    if (space == "unknown" || space != process_space()) return std::nullopt;
    if (process_start(writer.process) == start) return true;
    // /proc may hide other users' processes.
    const bool hidden = ::kill(static_cast<pid_t>(writer.process), 0) != 0 && errno == EPERM;
    return hidden ? std::nullopt : std::optional(false);
  }
};

}  // namespace

Lock::Lock(Files files, std::chrono::milliseconds patience)
    : files_(std::move(files)), owner_(own_identity()) {
  require_writable_folder(files_.lock.parent_path());
  create_directories(files_.lock.parent_path());
  while (!try_to_create()) {
    if (has_dead_owner(files_, patience)) std::filesystem::remove(files_.lock);
  }
  try {
    beat();
  } catch (...) {
    ::unlink(files_.lock.c_str());
    throw;
  }
  heart_ = std::jthread([this](const std::stop_token& stop) {
    for (;;) {
      std::unique_lock waiting(mutex_);
      if (wake_.wait_for(waiting, stop, 1s, [&] { return stop.stop_requested(); })) return;
      waiting.unlock();
      try {
        beat();
      } catch (const std::system_error&) {
        continue;  // If the trouble lasts, the journal meets it too, and reports it.
      }
    }
  });
}

Lock::~Lock() {
  heart_ = {};
  file_.reset();
  if (held()) ::unlink(files_.lock.c_str());
}

bool Lock::try_to_create() {
  try {
    file_ = std::make_unique<File>(files_.lock, O_WRONLY | O_CREAT | O_EXCL);
    return true;
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::file_exists) return false;
    throw;
  }
}

void Lock::beat() {
  std::unique_lock reading(mutex_);
  // Of one length, so that each beat covers the last and needs no new space.
  const std::string text = fmt::format("{}{:.6e} {:.6e} {:020}\n", owner_, pace_.tasks_per_second,
                                       pace_.seconds_left, beats_++);
  reading.unlock();
  file_->rewind();
  file_->write(text);
  file_->sync();
}

bool Lock::held() const {
  try {
    return read_if_present(files_.lock).value_or("").starts_with(owner_);
  } catch (const std::system_error&) {
    return false;
  }
}

void Lock::verify() const {
  if (held()) return;
  throw std::runtime_error(fmt::format(
      "{} was removed or taken over by another run, so this one stops writing to {}. Run the same "
      "command again to carry on.",
      files_.lock.string(), files_.name));
}

void Lock::set_pace(Pace pace) {
  const std::lock_guard writing(mutex_);
  pace_ = pace;
}

bool has_dead_owner(const Files& files, std::chrono::milliseconds patience) {
  const auto seen = read_if_present(files.lock);
  if (!seen) return is_symlink(files.lock);
  const Owner owner(*seen);
  // An empty lock is one that its owner is about to fill, or was killed before filling.
  const auto end = std::chrono::steady_clock::now() + (owner.start.empty() ? 500ms : patience);
  while (owner.alive() != true) {
    const auto now = read_if_present(files.lock);
    if (now != seen) {
      if (!now || owner.start.empty() || Owner(*now).start != owner.start) return false;
      break;
    }
    if (owner.alive() == false || std::chrono::steady_clock::now() >= end) return true;
    std::this_thread::sleep_for(100ms);
  }
  throw InputError(
      "{} is being written by process {} on {}. Wait for that run or stop it, or name another "
      "store with -o. `modalfront status` shows how far it is.",
      files.name, owner.writer.process, owner.writer.host);
}

std::optional<LiveWriter> live_writer(const Files& files) {
  const Owner owner(read_if_present(files.lock).value_or(""));
  std::error_code error;
  const auto written = last_write_time(files.lock, error);
  if (error || owner.start.empty()) return std::nullopt;
  const bool fresh = std::filesystem::file_time_type::clock::now() - written < 60s;
  return owner.alive().value_or(fresh) ? std::optional(owner.writer) : std::nullopt;
}

}  // namespace modalfront::store
