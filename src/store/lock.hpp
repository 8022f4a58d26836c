// One writer for each store. flock fails on many cluster file systems and on others holds only
// within a host, so the lock is a plain file that names its owner, who rewrites it every second.
//
//  - An owner on this host is alive if its process is.
//  - An owner elsewhere is alive if the file changes while we watch. No two clocks are compared.
//  - An owner that was only frozen, or lost a race for a dead one's lock, finds out from `verify`
//    before its next write.
#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "modalfront/store/status.hpp"
#include "store/file.hpp"

namespace modalfront::store {

/// An owner on another host counts as dead after this long without a sign of life.
inline constexpr std::chrono::seconds usual_patience{15};

class Lock {
 public:
  /// Throws InputError if the store has a live writer or its folder cannot be written to.
  explicit Lock(Files files, std::chrono::milliseconds patience = usual_patience);
  ~Lock();

  bool held() const;
  /// Throws unless the lock is still ours.
  void verify() const;
  /// For `live_writer` to report.
  void set_pace(Pace pace);

 private:
  bool try_to_create();
  void beat();

  Files files_;
  std::string owner_;
  std::unique_ptr<File> file_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  Pace pace_;
  std::uint64_t beats_ = 0;
  std::jthread heart_;
};

/// False if there is no lock, or it changed hands meanwhile. Throws InputError if its owner lives.
bool has_dead_owner(const Files& files, std::chrono::milliseconds patience = usual_patience);

/// Never waits, so for another host it goes by the file's age.
std::optional<LiveWriter> live_writer(const Files& files);

}  // namespace modalfront::store
