// The only user of MPI. Its blocking calls spin, so every wait here that can be long is a test and
// a sleep instead.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace modalfront::cluster {

/// How long to sleep between polls: briefly after news, since more tends to follow, then longer.
class Backoff {
 public:
  explicit Backoff(std::chrono::microseconds longest) : longest_(longest) {}

  std::chrono::microseconds next(bool news) {
    return pause_ = news ? shortest : std::min(pause_ * 2, longest_);
  }

 private:
  static constexpr std::chrono::microseconds shortest{200};
  std::chrono::microseconds longest_;
  std::chrono::microseconds pause_ = shortest;
};

struct Message {
  int from = 0;
  std::string bytes;
};

/// The job's ranks. Started without a launcher it is a world of one, and MPI, which takes 0.3 s to
/// start, is never called.
class World {
 public:
  World();
  /// Without `leave`, MPI is not finalised, and the launcher ends the job when this process exits.
  ~World();

  int rank() const { return rank_; }
  int size() const { return size_; }

  /// These are collective.
  unsigned default_threads() const;
  /// Every rank's number, on rank 0.
  std::vector<unsigned> gather(unsigned own) const;
  /// From rank 0, whom the others may have to wait for.
  void broadcast(std::string& bytes) const;
  /// From rank 0, of any size, which all ranks know.
  void broadcast(std::span<std::byte> bytes) const;
  /// Waits for all ranks and finalises MPI, unless `give_up` comes true first.
  void leave(bool (*give_up)());

  /// These never wait. Messages from one rank arrive in order.
  void send(int to, std::string bytes);
  std::vector<Message> receive();
  /// Some message is under way, and moves only while `receive` is called.
  bool busy() const;

 private:
  struct Transfers;
  int rank_ = 0;
  int size_ = 1;
  std::unique_ptr<Transfers> transfers_;  ///< Null without MPI.
};

}  // namespace modalfront::cluster
