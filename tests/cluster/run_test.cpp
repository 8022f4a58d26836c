#include "modalfront/cluster/run.hpp"

#include <atomic>
#include <csignal>
#include <latch>
#include <thread>

#include "modalfront/cluster/status.hpp"
#include "support/catch.hpp"
#include "support/made_up.hpp"

namespace modalfront::cluster {
namespace {

/// Runs the made-up design's 48 tasks, in this process.
struct Harness {
  made_up::Folder folder;
  RunOptions options;
  std::atomic<int> calls = 0;

  Harness() {
    options.store = folder / "s.h5";
    options.threads = 1;
  }

  Outcome operator()(const Work& work = [](const auto& task, const auto&) {
    return made_up::result(task);
  }) {
    calls = 0;
    const Work counted = [&](const study::Task& task, const study::Control& control) {
      ++calls;
      return work(task, control);
    };
    const Computation computation{
        [] {
          return study::Plan{made_up::design(), {}};
        },
        [](const auto&, auto tasks) { return std::vector<double>(tasks.size(), 0.01); },
        [&](const study::Plan&) { return Work(counted); }};
    return run(computation, options).value();
  }
};

}  // namespace

TEST_CASE("each task is done once, on as many threads as asked, and a second run does none") {
  Harness harness;
  harness.options.threads = 3;
  std::latch all_at_once(3);
  std::atomic<int> arrivals = 0;
  const Outcome outcome = harness([&](const auto& task, const auto&) {
    if (++arrivals <= 3) all_at_once.arrive_and_wait();
    return made_up::result(task);
  });
  CHECK(outcome.ending == Ending::complete);
  CHECK(outcome.ledger.done() == 48);
  CHECK(harness.calls == 48);
  CHECK(harness().ending == Ending::complete);
  CHECK(harness.calls == 0);
}

TEST_CASE("a task that throws is recorded, the rest go on, and a second run tries it again") {
  Harness harness;
  const Outcome outcome = harness([&](const auto& task, const auto&) {
    if (harness.calls == 5) throw std::runtime_error("out of luck");
    return made_up::result(task);
  });
  CHECK(outcome.ending == Ending::failed);
  CHECK_THAT(status_text(store::read_status(harness.options.store)),
             ContainsSubstring("47 of 48 tasks") && ContainsSubstring("failed:    1\n") &&
                 ContainsSubstring("remaining: 0\n") && ContainsSubstring(": out of luck"));
  CHECK(harness().ending == Ending::complete);
  CHECK(harness.calls == 1);
}

TEST_CASE("a signal or the time limit checkpoints the running task, which the next run resumes") {
  Harness harness;
  const int signal = GENERATE(SIGUSR1, SIGTERM, SIGINT, 0);
  if (signal == 0) harness.options.time_limit = 1;
  const Outcome outcome = harness([&](const auto& task, const study::Control& control) {
    if (harness.calls < 3) return std::optional(made_up::result(task));
    if (signal != 0) std::raise(signal);
    while (!control.wants_checkpoint()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return control.save("half way") ? std::optional(made_up::result(task)) : std::nullopt;
  });
  CHECK(outcome.ending == Ending::stopped);
  CHECK(outcome.ledger.done() == 2);
  CHECK(harness.folder.files() == 1);

  harness.options.time_limit.reset();
  std::vector<std::string> resumed;
  harness([&](const auto& task, const study::Control& control) {
    resumed.push_back(control.resume);
    return made_up::result(task);
  });
  std::vector<std::string> expected(46);
  expected[0] = "half way";
  CHECK(resumed == expected);
}

TEST_CASE("a long task's checkpoints reach the disk while it goes on, and count as progress") {
  Harness harness;
  harness.options.checkpoint_every = 0.01;
  const auto mark = [&] { return progress_mark(store::read_status(harness.options.store).ledger); };
  bool went_on = true;
  harness([&](const auto& task, const study::Control& control) {
    for (int step = 0; harness.calls == 1 && step < 2; ++step) {
      const std::string before = mark();
      while (!control.wants_checkpoint()) std::this_thread::yield();
      went_on = control.save(std::to_string(step)) && went_on;
      while (mark() == before) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return made_up::result(task);
  });
  CHECK(went_on);
  CHECK(harness.calls == 48);
}

TEST_CASE("a shard copies its own tasks from a store that it may reuse") {
  Harness harness;
  harness();
  harness.options.reuse = std::exchange(harness.options.store, harness.folder / "part.h5");
  harness.options.shard = {2, 2};
  const Outcome outcome = harness();
  CHECK(outcome.ending == Ending::complete);
  CHECK((outcome.ledger.done() > 12 && outcome.ledger.done() < 36));
  CHECK(harness.calls == 0);
}

}  // namespace modalfront::cluster
