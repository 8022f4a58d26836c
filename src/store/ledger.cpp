#include "modalfront/store/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "modalfront/core/error.hpp"
#include "store/settings.hpp"
#include "store/shapes.hpp"

namespace modalfront::store {
namespace {

bool same_but_for_time(const study::Result& a, const study::Result& b) {
  return a.evaluations == b.evaluations && a.front == b.front && a.trace == b.trace &&
         a.permutations == b.permutations && a.predictions == b.predictions;
}

}  // namespace

const study::Task& task_of(const Record& record) {
  return std::visit([](const auto& news) -> const study::Task& { return news.task; }, record);
}

std::string describe(const study::Task& task) {
  if (predicts(task.kind)) {
    return fmt::format("fold {} of repeat {} of study '{}', {}", task.split, task.repetition,
                       task.study,
                       task.kind == study::TaskKind::verdict
                           ? fmt::format("class '{}'", task.class_name)
                           : fmt::format("level '{}', groups '{}'", task.class_name, task.group));
  }
  std::string cell = fmt::format("class '{}', split {}", task.class_name, task.split);
  if (!task.group.empty()) cell += fmt::format(", group '{}'", task.group);
  if (task.kind == study::TaskKind::permutation) return "the permutations of " + cell;
  return fmt::format("{} {} of study '{}', {}",
                     task.kind == study::TaskKind::run ? "repetition" : "null run", task.repetition,
                     task.study, cell);
}

struct Ledger::Index {
  struct TaskHash {
    std::size_t operator()(const study::Task* task) const {
      const std::hash<std::string> hash;
      return derive(hash(task->study), hash(task->class_name), hash(task->group), task->split,
                    task->repetition, static_cast<std::uint64_t>(task->kind));
    }
  };

  struct SameTask {
    bool operator()(const study::Task* a, const study::Task* b) const { return *a == *b; }
  };

  study::Design design;
  std::vector<study::Task> tasks;
  Shapes shapes{design};
  std::unordered_map<const study::Task*, std::size_t, TaskHash, SameTask> positions;

  explicit Index(study::Design given) : design(std::move(given)), tasks(list_tasks(design)) {
    positions.reserve(tasks.size());
    for (std::size_t i = 0; i < tasks.size(); ++i) positions.emplace(&tasks[i], i);
  }

  std::optional<std::size_t> find(const study::Task& task) const {
    const auto found = positions.find(&task);
    return found == positions.end() ? std::nullopt : std::optional(found->second);
  }
};

Ledger::Ledger(study::Design design, Shard shard)
    : index_(std::make_shared<Index>(std::move(design))),
      shard_(shard),
      results_(index_->tasks.size()) {}

const study::Design& Ledger::design() const { return index_->design; }

std::span<const study::Task> Ledger::tasks() const { return index_->tasks; }

bool Ledger::lists(const study::Task& task) const { return index_->find(task).has_value(); }

std::vector<std::size_t> Ledger::missing() const {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    if (!results_[i] && shard_.holds(index_->tasks[i])) positions.push_back(i);
  }
  return positions;
}

void Ledger::finish(std::size_t position, std::shared_ptr<study::Result> result) {
  results_[position] = std::move(result);
  failures_.erase(position);
  checkpoints_.erase(position);
  ++done_;
}

std::size_t Ledger::add(Record record) {
  const auto position = index_->find(task_of(record));
  if (!position) throw std::invalid_argument(describe(task_of(record)) + " is not in the design");
  if (results_[*position]) return *position;
  if (auto* result = std::get_if<study::Result>(&record)) {
    if (!index_->shapes.fit(*result)) {
      throw std::invalid_argument(describe(result->task) +
                                  " does not fit the columns or the folds");
    }
    finish(*position, std::make_shared<study::Result>(std::move(*result)));
  } else if (auto* failure = std::get_if<Failure>(&record)) {
    // The checkpoint may be what it failed on.
    checkpoints_.erase(*position);
    failures_[*position] = std::move(failure->message);
  } else {
    failures_.erase(*position);
    checkpoints_[*position] = std::move(std::get<Checkpoint>(record).state);
  }
  return *position;
}

void Ledger::absorb(const Ledger& other, const std::string& other_name,
                    const std::string& own_name) {
  require_same_settings(other.design().settings, other_name, design().settings, own_name);
  for (const auto& result : other.results_) {
    if (!result) continue;
    const auto position = index_->find(result->task);
    if (!position) {
      throw InputError(
          "{} holds finished tasks that {} does not list, such as {}. A store can grow but not "
          "shrink: list them again, or keep the two in separate stores.",
          other_name, own_name, describe(result->task));
    }
    if (!results_[*position]) {
      finish(*position, result);
    } else if (!same_but_for_time(*results_[*position], *result)) {
      throw InputError(
          "{} and {} have different results for {}. Compute both with one version of modalfront.",
          other_name, own_name, describe(result->task));
    }
  }
  for (const auto& [position, message] : other.failures_) {
    const study::Task& task = other.tasks()[position];
    if (lists(task)) add(Failure{task, message});
  }
  for (const auto& [position, state] : other.checkpoints_) {
    const study::Task& task = other.tasks()[position];
    if (lists(task)) add(Checkpoint{task, state});
  }
}

study::Results Ledger::results() && {
  study::Results all{design(), {}};
  all.results.reserve(done_);
  for (auto& result : results_) {
    if (!result) continue;
    all.results.push_back(result.use_count() == 1 ? std::move(*result) : study::Result(*result));
    result.reset();
  }
  return all;
}

}  // namespace modalfront::store
