#include "modalfront/cluster/run.hpp"

#include <fmt/format.h>

#include <system_error>

#include "cluster/coordinator.hpp"
#include "modalfront/core/counts.hpp"
#include "store/archive.hpp"

namespace modalfront::cluster {
namespace {

/// What precedes a plan's values. No bytes in its place mean that there is nothing to do.
struct PlanHead {
  study::Design design;
  Eigen::Index rows = 0;
  Eigen::Index columns = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(design, rows, columns);
  }
};

std::span<std::byte> bytes_of(Eigen::MatrixXd& values) {
  return std::as_writable_bytes(std::span(values.data(), values.size()));
}

void send_plan(const World& world, study::Plan& plan) {
  if (world.size() == 1) return;
  std::string head = store::encode(PlanHead{plan.design, plan.values.rows(), plan.values.cols()});
  world.broadcast(head);
  world.broadcast(bytes_of(plan.values));
}

std::optional<study::Plan> receive_plan(const World& world) {
  std::string bytes;
  world.broadcast(bytes);
  if (bytes.empty()) return std::nullopt;
  auto head = store::decode<PlanHead>(bytes);
  study::Plan plan{std::move(head.design), Eigen::MatrixXd(head.rows, head.columns)};
  world.broadcast(bytes_of(plan.values));
  return plan;
}

/// Long enough for the coordinator to give up on a dead rank, and then to publish.
bool has_waited_enough() { return terminated_for(std::chrono::seconds(5)); }

/// Passes orders to a worker rank's pool and reports back, until the pool has stopped.
void relay(World& world, Pool& pool) {
  Backoff backoff(std::chrono::milliseconds(10));
  bool told = false;
  for (bool news = true;;) {
    Report report = pool.take(backoff.next(news || world.busy()));
    report.signalled = !told && signalled();
    told = told || report.signalled;
    news = !report.empty();
    if (news) world.send(0, store::encode(report));
    if (report.last || has_waited_enough()) return;
    for (const Message& message : world.receive()) pool.give(store::decode<Order>(message.bytes));
  }
}

std::vector<Pending> make_queue(const Computation& computation, const study::Plan& plan,
                                const store::Ledger& ledger) {
  const std::vector<std::size_t> missing = ledger.missing();
  if (missing.empty()) return {};
  std::vector<study::Task> tasks;
  tasks.reserve(missing.size());
  for (const std::size_t position : missing) tasks.push_back(ledger.tasks()[position]);
  const std::vector<double> seconds = computation.estimate(plan, tasks);
  std::vector<Pending> pending(missing.size());
  for (std::size_t i = 0; i < missing.size(); ++i) pending[i] = {missing[i], seconds.at(i)};
  return in_working_order(std::move(pending), ledger);
}

void copy_results(const std::filesystem::path& other, store::Writer& writer) {
  store::Ledger known = writer.ledger();
  known.absorb(store::read_status(other).ledger, other.string(), "the experiment");
  for (const std::size_t position : writer.ledger().missing()) {
    if (const study::Result* result = known.result(position)) writer.add(*result);
  }
}

void describe_start(const store::Writer& writer, const std::string& name) {
  if (writer.damaged_bytes() > 0) {
    say(fmt::format(
        "{} bytes of the journal of {} are cut short or damaged. What they held is done again.",
        writer.damaged_bytes(), name));
  }
  if (writer.ledger().done() > 0) {
    say(fmt::format("{} already holds {}.", name,
                    count_of(writer.ledger().done(), "finished task")));
  }
}

Outcome conclude(store::Ledger ledger, bool through, const std::string& name) {
  const std::size_t missing = ledger.missing().size();
  if (missing == 0) {
    say(fmt::format("The results are in {}.", name));
    return {std::move(ledger), Ending::complete};
  }
  say(through
          ? fmt::format("Failed tasks: {}. `modalfront status` lists them, and the same command "
                        "tries them again. The other results are in {}.",
                        missing, name)
          : fmt::format("Stopped early; tasks left: {}. All so far is in {}, and the same "
                        "command carries on.",
                        missing, name));
  return {std::move(ledger), through ? Ending::failed : Ending::stopped};
}

/// One rank's part in a run.
class Session {
 public:
  Session(const Computation& computation, const RunOptions& options)
      : computation_(computation), options_(options) {
    const unsigned share = world_.default_threads();
    own_threads_ = options.threads > 0 ? options.threads : share;
    threads_ = world_.gather(own_threads_);
  }

  std::optional<Outcome> run() {
    if (world_.rank() > 0) {
      work();
      world_.leave(has_waited_enough);
      return std::nullopt;
    }
    try {
      Outcome outcome = coordinate();
      dismiss_workers();
      return outcome;
    } catch (const std::system_error& error) {
      dismiss_workers();
      if (error.code() != std::errc::no_space_on_device && error.code().value() != EDQUOT) throw;
      throw std::runtime_error(fmt::format(
          "{}. What was saved before is safe: make room, and the same command carries on.",
          error.what()));
    } catch (...) {
      dismiss_workers();
      throw;
    }
  }

 private:
  Pool make_pool(const study::Plan& plan) const {
    return {own_threads_, [this, &plan] { return computation_.make_work(plan); },
            options_.checkpoint_every};
  }

  /// Until there is something to save, these may simply end the program.
  void catch_interrupts() {
    interrupt_.emplace(SIGINT);
    termination_.emplace(SIGTERM);
  }

  void work() {
    if (const auto plan = receive_plan(world_)) {
      catch_interrupts();
      Pool pool = make_pool(*plan);
      relay(world_, pool);
    }
  }

  Outcome coordinate() {
    study::Plan plan = computation_.load();
    store::Writer writer(options_.store, plan.design, options_.shard);
    catch_interrupts();
    if (options_.reuse) copy_results(*options_.reuse, writer);
    describe_start(writer, options_.store.string());
    std::vector<Pending> queue = make_queue(computation_, plan, writer.ledger());
    bool through = true;
    if (!queue.empty()) {
      Pool pool = make_pool(plan);
      Coordinator coordinator(world_, threads_, pool, writer, std::move(queue));
      workers_ = Workers::busy;
      send_plan(world_, plan);
      const std::exception_ptr write_error = coordinator.run(deadline_);
      if (coordinator.all_stopped()) workers_ = Workers::stopped;
      if (write_error) std::rethrow_exception(write_error);
      through = coordinator.through();
    }
    return conclude(std::move(writer).finish(), through, options_.store.string());
  }

  void dismiss_workers() {
    if (workers_ == Workers::busy) return;  // Out of step, they are left for the launcher to end.
    if (workers_ == Workers::waiting) {
      std::string nothing;
      world_.broadcast(nothing);
    }
    world_.leave(has_waited_enough);
  }

  const Computation& computation_;
  const RunOptions& options_;
  Deadline deadline_ = deadline_from_now(options_.time_limit);
  CaughtSignal warning_{SIGUSR1};
  std::optional<CaughtSignal> interrupt_;
  std::optional<CaughtSignal> termination_;
  World world_;
  unsigned own_threads_ = 0;
  std::vector<unsigned> threads_;
  enum class Workers : std::uint8_t { waiting, busy, stopped } workers_ = Workers::waiting;
};

}  // namespace

std::optional<Outcome> run(const Computation& computation, const RunOptions& options) {
  forget_signals();
  return Session(computation, options).run();
}

}  // namespace modalfront::cluster
