#include "cluster/coordinator.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "modalfront/cluster/duration.hpp"
#include "modalfront/core/counts.hpp"
#include "store/archive.hpp"

namespace modalfront::cluster {
namespace {

/// Says what lies ahead.
Meter announce(std::span<const Pending> queue, std::size_t threads, int ranks) {
  double work = 0;
  double longest = 0;
  for (const Pending& entry : queue) {
    work += entry.seconds;
    longest = std::max(longest, entry.seconds);
  }
  const double expected = std::max(work / static_cast<double>(threads), longest);
  say(fmt::format("{} to do on {}{}: about {}.", count_of(queue.size(), "task"),
                  count_of(threads, "thread"), ranks > 1 ? fmt::format(" in {} ranks", ranks) : "",
                  format_duration(expected)));
  return {queue.size(), work, expected};
}

}  // namespace

Coordinator::Coordinator(World& world, const std::vector<unsigned>& threads, Pool& pool,
                         store::Writer& writer, std::vector<Pending> queue)
    : world_(world),
      pool_(pool),
      writer_(writer),
      queue_(std::move(queue)),
      estimates_(writer.ledger().tasks().size()),
      threads_(std::accumulate(threads.begin(), threads.end(), std::size_t{0})),
      meter_(announce(queue_, threads_, world.size())) {
  for (const Pending& entry : queue_) estimates_[entry.position] = entry.seconds;
  for (const unsigned count : threads) ranks_.push_back({count});
}

std::exception_ptr Coordinator::run(Deadline deadline) {
  using namespace std::chrono_literals;
  // The own pool wakes this thread; other ranks and signals have to be looked for.
  Backoff backoff(world_.size() > 1 ? 1ms : 50ms);
  bool news = true;
  while (!all_stopped() && (world_.size() == 1 || !terminated_for(2s))) {
    if (!stopping_) {
      const bool early = warned_ || signalled() || Deadline::clock::now() >= deadline;
      if (through() || early || write_error_) {
        stop_all();
      } else if (news) {
        hand_out();
      }
    }
    Report own = pool_.take(backoff.next(news || world_.busy()));
    news = !own.empty();
    take(0, std::move(own));
    for (const Message& message : world_.receive()) {
      take(message.from, store::decode<Report>(message.bytes));
      news = true;
    }
    writer_.set_pace(meter_.pace());
    meter_.show();
  }
  if (write_error_) return write_error_;
  meter_.interject(fmt::format("Finished {} in {}.", count_of(meter_.done() - failed_, "task"),
                               format_duration(meter_.elapsed())));
  return nullptr;
}

void Coordinator::hand_out() {
  const store::Ledger& ledger = writer_.ledger();
  std::map<int, Order> orders;
  // Every thread gets a task before any gets one in reserve.
  for (const bool reserve : {false, true}) {
    for (int rank = 0; rank < world_.size(); ++rank) {
      auto& [threads, holding] = ranks_[rank];
      for (; handed_out_ < queue_.size(); ++handed_out_, ++holding) {
        const auto [position, seconds] = queue_[handed_out_];
        const std::size_t left = queue_.size() - handed_out_;
        if (holding >= threads * (reserve ? tasks_to_hold(seconds, left, threads_) : 1)) break;
        const auto begun = ledger.checkpoints().find(position);
        orders[rank].tasks.push_back(
            {ledger.tasks()[position], begun == ledger.checkpoints().end() ? "" : begun->second});
      }
    }
  }
  for (auto& [rank, order] : orders) deliver(rank, std::move(order));
}

void Coordinator::stop_all() {
  stopping_ = true;
  for (int rank = 0; rank < world_.size(); ++rank) deliver(rank, {{}, true});
}

void Coordinator::deliver(int rank, Order order) {
  if (rank == 0) {
    pool_.give(std::move(order));
  } else {
    world_.send(rank, store::encode(order));
  }
}

void Coordinator::take(int rank, Report report) {
  ranks_[rank].holding -= report.released;
  warned_ = warned_ || report.signalled;
  if (report.last) ++stopped_ranks_;
  if (write_error_) return;
  try {
    for (store::Record& news : report.records) record(std::move(news));
  } catch (...) {
    write_error_ = std::current_exception();
  }
}

void Coordinator::record(store::Record news) {
  constexpr std::size_t failures_to_show = 10;
  const auto* failure = std::get_if<store::Failure>(&news);
  if (failure != nullptr && ++failed_ <= failures_to_show) {
    meter_.interject(
        fmt::format("Failed: {}: {}", store::describe(failure->task), failure->message));
  }
  const bool over = !std::holds_alternative<store::Checkpoint>(news);
  const std::size_t position = writer_.add(std::move(news));
  if (over) meter_.count(estimates_[position]);
}

}  // namespace modalfront::cluster
