#include "modalfront/cluster/status.hpp"

#include <fmt/format.h>

#include <map>

#include "modalfront/cluster/duration.hpp"

namespace modalfront::cluster {
namespace {

struct Tally {
  std::size_t all = 0;
  std::size_t done = 0;
  double seconds = 0;
};

std::string state_of(const store::Status& status, bool complete) {
  if (!status.writer) return complete ? "complete" : "not running; the same command carries on";
  return fmt::format("running, as process {} on {}", status.writer->process, status.writer->host);
}

}  // namespace

std::string status_text(const store::Status& status) {
  const store::Ledger& ledger = status.ledger;
  Tally whole;
  std::map<study::TaskKind, Tally> kinds;
  for (std::size_t i = 0; i < ledger.tasks().size(); ++i) {
    const study::Result* result = ledger.result(i);
    if (!ledger.shard().holds(ledger.tasks()[i])) continue;
    for (Tally* tally : {&whole, &kinds[ledger.tasks()[i].kind]}) {
      ++tally->all;
      if (result == nullptr) continue;
      ++tally->done;
      tally->seconds += result->seconds;
    }
  }
  std::vector<std::string> failures;
  for (const auto& [position, message] : ledger.failures()) {
    const study::Task& task = ledger.tasks()[position];
    if (ledger.shard().holds(task)) failures.push_back(store::describe(task) + ": " + message);
  }

  std::string text;
  const auto line = [&](std::string_view label, const auto& value) {
    text += fmt::format("{:<11}{}\n", fmt::format("{}:", label), value);
  };
  line("state", state_of(status, whole.done == whole.all));
  if (ledger.shard().count > 1) {
    line("shard", fmt::format("{} of {}", ledger.shard().index, ledger.shard().count));
  }
  const Tally runs = kinds[study::TaskKind::run];
  line("done",
       fmt::format("{} of {} tasks{}", whole.done, whole.all,
                   runs.all > 0 ? fmt::format(" ({} of {} runs)", runs.done, runs.all) : ""));
  line("failed", failures.size());
  line("remaining", whole.all - whole.done - failures.size());
  if (!ledger.checkpoints().empty()) line("begun", ledger.checkpoints().size());
  if (whole.done > 0) line("spent", format_duration(whole.seconds) + " of one core");

  if (status.writer && status.writer->pace.tasks_per_second > 0) {
    const store::Pace pace = status.writer->pace;
    line("rate", fmt::format("{:.1f} tasks a minute", 60 * pace.tasks_per_second));
    line("time left", "about " + format_duration(pace.seconds_left));
  } else if (whole.done > 0 && whole.done < whole.all) {
    double left = 0;
    for (const auto& [kind, tally] : kinds) {
      const Tally& known = tally.done > 0 ? tally : whole;
      left += known.seconds / static_cast<double>(known.done) *
              static_cast<double>(tally.all - tally.done);
    }
    line("time left", "about " + format_duration(left) + " of one core");
  }
  // A live journal may end in a record that is being written.
  if (status.damaged_bytes > 0 && !status.writer) {
    line("journal", fmt::format("{} bytes are cut short or damaged; what they held is not counted",
                                status.damaged_bytes));
  }
  for (const std::string& failure : failures) line("failure", failure);
  return text;
}

std::string progress_mark(const store::Ledger& ledger) {
  Seed begun = 0;
  for (const auto& [position, state] : ledger.checkpoints()) begun += derive(0, state);
  return fmt::format("{}-{:x}", ledger.done(), begun);
}

}  // namespace modalfront::cluster
