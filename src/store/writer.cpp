#include "modalfront/store/writer.hpp"

#include <unistd.h>

#include <future>

#include "modalfront/core/error.hpp"
#include "store/archive.hpp"
#include "store/disk.hpp"
#include "store/journal.hpp"

namespace modalfront::store {

struct Writer::State {
  using Clock = std::chrono::steady_clock;

  Files files;
  Lock lock;
  Ledger ledger;
  std::uint64_t key;
  Clock::duration interval;
  Clock::time_point next_publication = Clock::now() + interval;
  std::size_t damaged_bytes = 0;
  bool unpublished = false;
  std::optional<Appender> appender;
  /// Gives how long it took.
  std::future<Clock::duration> publishing;

  State(const std::filesystem::path& store, study::Design design, Shard shard,
        Clock::duration publish_every)
      : files(store),
        lock(files),
        ledger(std::move(design), shard),
        key(journal_key(ledger.design())),
        interval(publish_every) {}

  /// Says whether the files on disk can stay as they are, with new records appended.
  bool take_store() {
    const Loaded loaded = load(files);
    ledger.absorb(loaded.ledger, files.name, "the experiment");
    damaged_bytes = loaded.damaged_bytes;
    unpublished = loaded.has_journal;
    return loaded.same_version && loaded.ledger.shard() == ledger.shard() &&
           encode(loaded.ledger.design()) == encode(ledger.design());
  }

  /// A journal outlives its store when that is deleted or moved after a kill.
  void take_lone_journal() {
    const std::string journal = read_if_present(files.journal).value_or("");
    damaged_bytes = replay(journal, ledger, false);
    if (journal.empty() || damaged_bytes < journal.size()) return;
    throw InputError(
        "{} is left from a run with other data or settings, whose store is gone. Put that store "
        "back or delete the journal, or name another store with -o.",
        files.journal.string());
  }

  void publish_and_drop_journal() {
    publish(files, lock, ledger);
    std::filesystem::remove(files.journal);
    unpublished = false;
  }

  /// The journal stays whole meanwhile, so this is only for those who read the file directly.
  void publish_if_due() {
    if (publishing.valid()) {
      if (publishing.wait_for(Clock::duration::zero()) != std::future_status::ready) return;
      // Each publication writes everything, so a growing store is published ever more rarely.
      next_publication = Clock::now() + std::max(interval, 50 * publishing.get());
    }
    if (Clock::now() < next_publication) return;
    publishing = std::async(std::launch::async, [this, snapshot = ledger] {
      const auto start = Clock::now();
      publish(files, lock, snapshot);
      return Clock::now() - start;
    });
  }
};

Writer::Writer(const std::filesystem::path& store, study::Design design, Shard shard,
               std::chrono::milliseconds publish_every)
    : state_(std::make_unique<State>(store, std::move(design), shard, publish_every)) {
  if (!state_->files.has_store()) {
    state_->take_lone_journal();
  } else if (state_->take_store()) {
    return;
  }
  state_->publish_and_drop_journal();
}

Writer::~Writer() = default;

const Ledger& Writer::ledger() const { return state_->ledger; }

std::size_t Writer::damaged_bytes() const { return state_->damaged_bytes; }

std::size_t Writer::add(Record record) {
  State& state = *state_;
  const std::string frame = make_frame(encode(record), state.key);
  const std::size_t position = state.ledger.add(std::move(record));
  state.unpublished = true;
  if (!state.appender) {
    state.lock.verify();
    state.appender.emplace(state.files.journal, [&state] { state.lock.verify(); });
  }
  state.appender->append(frame);
  state.publish_if_due();
  return position;
}

void Writer::set_pace(Pace pace) { state_->lock.set_pace(pace); }

Ledger Writer::finish() && {
  const std::unique_ptr<State> state = std::move(state_);
  state->appender.reset();
  state->publishing = {};
  if (state->unpublished) state->publish_and_drop_journal();
  // A writer that was killed while publishing leaves its draft.
  if (state->lock.held()) std::filesystem::remove(state->files.draft);
  return std::move(state->ledger);
}

void require_writable_folder(const std::filesystem::path& folder) {
  std::filesystem::path nearest = absolute(folder);
  std::error_code ignored;
  while (!exists(nearest, ignored)) nearest = nearest.parent_path();
  // With the dot, a file in the folder's place is an error too.
  if (::access((nearest / ".").c_str(), W_OK | X_OK) == 0) return;
  throw InputError("cannot write in {}: {}. Choose a folder that you can write to.",
                   nearest.string(), std::generic_category().message(errno));
}

void check_can_write(const std::filesystem::path& store, const study::Design& design) {
  const Files files(store);
  require_writable_folder(files.store.parent_path());
  if (live_writer(files)) has_dead_owner(files);  // For its refusal of a live one.
  if (files.has_store()) Ledger(design).absorb(load(files).ledger, files.name, "the experiment");
}

}  // namespace modalfront::store
