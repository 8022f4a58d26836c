#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "modalfront/study/design.hpp"

namespace modalfront::store {

/// A task that threw. The next run tries it again.
struct Failure {
  study::Task task;
  std::string message;
};

/// A task that is partly done.
struct Checkpoint {
  study::Task task;
  std::string state;  ///< For `study::Control::resume`.
};

/// News of one task. The journal stores an alternative's position, so new ones go last.
using Record = std::variant<study::Result, Failure, Checkpoint>;

const study::Task& task_of(const Record& record);

/// A task in words, for messages.
std::string describe(const study::Task& task);

/// One of `count` parts of an experiment. A task's shard follows from its names alone, so it stays
/// there when the experiment grows.
struct Shard {
  std::uint32_t index = 1;  ///< From 1.
  std::uint32_t count = 1;

  /// From "I/N". Throws InputError.
  static Shard parse(std::string_view text);
  /// The usual name of this part of a store: results.h5 becomes results.shard-2-of-8.h5.
  std::filesystem::path file_for(const std::filesystem::path& whole) const;

  bool holds(const study::Task& task) const;
  bool operator==(const Shard&) const = default;
};

/// A store in memory: a design, and what is known of each of its tasks. Copies share the design and
/// the results, and so are cheap.
class Ledger {
 public:
  explicit Ledger(study::Design design, Shard shard = {});

  const study::Design& design() const;
  /// The part of the tasks that this store is meant to hold.
  Shard shard() const { return shard_; }
  /// As `study::list_tasks` gives them. Positions below are positions in this list.
  std::span<const study::Task> tasks() const;
  bool lists(const study::Task& task) const;

  /// Null for a task that is not finished.
  const study::Result* result(std::size_t position) const { return results_[position].get(); }
  const std::map<std::size_t, std::string>& failures() const { return failures_; }
  const std::map<std::size_t, std::string>& checkpoints() const { return checkpoints_; }
  std::size_t done() const { return done_; }
  /// The shard's tasks that have no result, failed ones included.
  std::vector<std::size_t> missing() const;

  /// A result is final; until there is one, a task's last record holds. Returns the task's
  /// position. Throws std::invalid_argument for a record that does not fit the design.
  std::size_t add(Record record);

  /// Takes over what another store knows. Throws InputError, using the two names, if they were made
  /// from other data or settings, if they differ on a task, or if a finished task would be lost.
  void absorb(const Ledger& other, const std::string& other_name, const std::string& own_name);

  study::Results results() &&;

 private:
  struct Index;
  void finish(std::size_t position, std::shared_ptr<study::Result> result);

  std::shared_ptr<const Index> index_;
  Shard shard_;
  std::vector<std::shared_ptr<study::Result>> results_;
  std::map<std::size_t, std::string> failures_;
  std::map<std::size_t, std::string> checkpoints_;
  std::size_t done_ = 0;
};

}  // namespace modalfront::store
