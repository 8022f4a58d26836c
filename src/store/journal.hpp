// The journal holds what has happened since its store was last complete. docs/store.md has the
// layout. Every frame stands alone, so damage costs only the frames that it touches, and a writer
// simply appends after a torn one.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "modalfront/store/ledger.hpp"
#include "store/file.hpp"

namespace modalfront::store {

std::uint64_t journal_key(const study::Design& design);

/// `key` seeds the checksums. It is `journal_key` of the store's design, so that no frame checks
/// out beside a store that it is not true of.
std::string make_frame(std::string_view payload, std::uint64_t key);

/// Adds the record of each intact frame to the ledger, and returns how many bytes were in none.
/// Throws if an intact frame holds no record, or one that does not fit the design.
std::size_t replay(std::string_view journal, Ledger& ledger, bool with_checkpoints = true);

/// Appends and syncs on a thread of its own, so that a slow disk holds up no worker.
class Appender {
 public:
  /// `guard` is called before each write, and throws to prevent it.
  Appender(const std::filesystem::path& journal, std::function<void()> guard);
  /// Writes what is left, if it can.
  ~Appender();

  /// Throws if an earlier write failed.
  void append(std::string_view frame);

 private:
  void write_until_closed();

  File file_;
  std::function<void()> guard_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::string waiting_;
  std::exception_ptr error_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace modalfront::store
