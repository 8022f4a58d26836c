#include "store/journal.hpp"

#include <fcntl.h>
#include <xxhash.h>

#include <chrono>
#include <cstring>
#include <utility>

#include "store/archive.hpp"
#include "store/settings.hpp"

namespace modalfront::store {
namespace {

constexpr std::string_view frame_mark = "MFJ1";

/// What follows the mark. The length has its own check, so that a false start is cheap to reject.
struct __attribute__((packed)) FrameHead {
  std::uint64_t length;
  std::uint32_t length_check;
  std::uint64_t payload_check;
};

constexpr std::size_t frame_overhead = frame_mark.size() + sizeof(FrameHead);

std::uint32_t length_check(std::uint64_t length, std::uint64_t key) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(&length, sizeof length, key));
}

std::uint64_t payload_check(std::string_view payload, std::uint64_t key) {
  return XXH3_64bits_withSeed(payload.data(), payload.size(), key);
}

/// The payload of the frame at the start of `bytes`, if it is whole.
std::optional<std::string_view> intact_payload(std::string_view bytes, std::uint64_t key) {
  if (bytes.size() < frame_overhead) return std::nullopt;
  FrameHead head{};
  std::memcpy(&head, bytes.data() + frame_mark.size(), sizeof head);
  bytes.remove_prefix(frame_overhead);
  if (head.length > bytes.size() || head.length_check != length_check(head.length, key)) {
    return std::nullopt;
  }
  const std::string_view payload = bytes.substr(0, head.length);
  if (head.payload_check != payload_check(payload, key)) return std::nullopt;
  return payload;
}

}  // namespace

std::uint64_t journal_key(const study::Design& design) { return fingerprint(design.settings); }

std::string make_frame(std::string_view payload, std::uint64_t key) {
  const FrameHead head{payload.size(), length_check(payload.size(), key),
                       payload_check(payload, key)};
  std::string frame(frame_mark);
  frame.append(reinterpret_cast<const char*>(&head), sizeof head).append(payload);
  return frame;
}

std::size_t replay(std::string_view journal, Ledger& ledger, bool with_checkpoints) {
  const std::uint64_t key = journal_key(ledger.design());
  std::size_t intact = 0;
  for (std::size_t at = journal.find(frame_mark); at != std::string_view::npos;) {
    std::size_t step = 1;
    if (const auto payload = intact_payload(journal.substr(at), key)) {
      auto record = decode<Record>(*payload);
      const bool wanted = with_checkpoints || !std::holds_alternative<Checkpoint>(record);
      if (wanted && ledger.lists(task_of(record))) ledger.add(std::move(record));
      step = frame_overhead + payload->size();
      intact += step;
    }
    at = journal.find(frame_mark, at + step);
  }
  return journal.size() - intact;
}

Appender::Appender(const std::filesystem::path& journal, std::function<void()> guard)
    : file_(journal, O_WRONLY | O_CREAT | O_APPEND), guard_(std::move(guard)) {
  sync_folder_of(journal);
  thread_ = std::thread([this] { write_until_closed(); });
}

Appender::~Appender() {
  {
    const std::lock_guard held(mutex_);
    closing_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Appender::append(std::string_view frame) {
  const std::lock_guard held(mutex_);
  if (error_) std::rethrow_exception(error_);
  if (waiting_.empty()) wake_.notify_one();
  waiting_ += frame;
}

void Appender::write_until_closed() {
  try {
    for (;;) {
      std::unique_lock held(mutex_);
      wake_.wait(held, [&] { return closing_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      const std::string frames = std::exchange(waiting_, {});
      held.unlock();
      guard_();
      file_.write(frames);
      file_.sync();
      // A flood of results then shares its syncs, which a shared file system is glad of.
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  } catch (...) {
    const std::lock_guard held(mutex_);
    error_ = std::current_exception();
  }
}

}  // namespace modalfront::store
