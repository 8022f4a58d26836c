#include <array>

#include "store/task_rows.hpp"

namespace modalfront::store {
namespace {

using study::TaskKind;

constexpr std::array<std::string_view, 5> task_kinds{"run", "null_run", "permutation",
                                                     "combination", "verdict"};

using CountNames = std::array<const char*, 4>;

/// A column's name must outlive its table, so each is a literal.
#define MODALFRONT_COUNT_NAMES(prefix)                                                         \
  CountNames {                                                                                 \
    prefix "positives", prefix "negatives", prefix "false_negatives", prefix "false_positives" \
  }

void count_columns(auto& column, const CountNames& names, Confusion& counts) {
  column(names[0], counts.positives);
  column(names[1], counts.negatives);
  column(names[2], counts.false_negatives);
  column(names[3], counts.false_positives);
}

struct FinishedRow : TaskColumns {
  std::uint32_t evaluations = 0;
  double seconds = 0;

  void columns(auto column) {
    TaskColumns::columns(column);
    column("evaluations", evaluations);
    column("seconds", seconds);
  }
};

struct PointRow {
  std::uint32_t run = 0, size = 0, inside = 0;
  Confusion validation, test;
  /// For other readers; this one works them out from the counts.
  double share = 0, validation_error = 0, test_error = 0;

  void columns(auto column) {
    column("run", run);
    column("size", size);
    column("inside", inside);
    column("share", share);
    column("validation_error", validation_error);
    count_columns(column, MODALFRONT_COUNT_NAMES("validation_"), validation);
    column("test_error", test_error);
    count_columns(column, MODALFRONT_COUNT_NAMES("test_"), test);
  }
};

struct TraceRow {
  std::uint32_t run = 0;
  study::Progress progress;

  void columns(auto column) {
    column("run", run);
    column("evaluations", progress.evaluations);
    column("hypervolume", progress.hypervolume);
    column("lowest_error", progress.lowest_error);
  }
};

struct PermutationRow {
  std::uint32_t task = 0, shuffle = 0;
  Confusion test;

  void columns(auto column) {
    column("task", task);
    column("shuffle", shuffle);
    count_columns(column, MODALFRONT_COUNT_NAMES(""), test);
  }
};

/// A task of any kind.
struct KindColumns : TaskColumns {
  std::string kind;

  static KindColumns of(const study::Task& given) {
    return {{given}, std::string(task_kinds.at(static_cast<std::size_t>(given.kind)))};
  }
  study::Task whole() const {
    study::Task with_kind = task;
    with_kind.kind = named<TaskKind>(task_kinds, kind);
    return with_kind;
  }
  void columns(auto column) {
    column("kind", kind);
    TaskColumns::columns(column);
  }
};

struct FailureRow : KindColumns {
  std::string message;

  void columns(auto column) {
    KindColumns::columns(column);
    column("message", message);
  }
};

struct CheckpointRow : KindColumns {
  std::uint64_t bytes = 0;

  void columns(auto column) {
    KindColumns::columns(column);
    column("bytes", bytes);
  }
};

void write_fronts(hid_t file, const char* table, const Finished& runs) {
  h5::write_table<PointRow>(file, table, [&](auto emit) {
    for (std::uint32_t run = 0; run < runs.size(); ++run) {
      for (const study::Point& point : runs[run]->front) {
        emit({run, point.size, point.inside, point.validation, point.test, point.share(),
              point.validation.balanced_error(), point.test.balanced_error()});
      }
    }
  });
}

/// The list to which a row of `results[row]` belongs. Neighbours are much alike, so it starts with
/// room for as much as the one before.
template <class T>
std::vector<T>& list_at(std::vector<study::Result>& results, std::uint32_t row,
                        std::vector<T> study::Result::*member) {
  std::vector<T>& list = results.at(row).*member;
  if (list.empty() && row > 0) list.reserve((results[row - 1].*member).size());
  return list;
}

void read_fronts(hid_t file, const char* table, std::vector<study::Result>& runs) {
  h5::read_table<PointRow>(file, table, [&](const PointRow& row) {
    list_at(runs, row.run, &study::Result::front)
        .push_back({{}, row.size, row.inside, row.validation, row.test});
  });
}

void write_subsets(hid_t file, const Finished& runs, std::size_t columns) {
  std::size_t points = 0;
  for (const auto* run : runs) points += run->front.size();
  const std::size_t width = (columns + 7) / 8;
  h5::RowWriter writer(file, "subsets", points, width);
  for (const auto* run : runs) {
    for (const study::Point& point : run->front) {
      std::memcpy(writer.next(), point.subset.words().data(), width);
    }
  }
  writer.close();
}

void read_subsets(hid_t file, std::vector<study::Result>& runs, std::size_t columns) {
  h5::RowReader reader(file, "subsets");
  if (reader.width() != (columns + 7) / 8)
    throw std::invalid_argument("subsets do not fit columns");
  for (study::Result& run : runs) {
    for (study::Point& point : run.front) {
      point.subset = Bitset(columns);
      std::memcpy(point.subset.words().data(), reader.next(), reader.width());
    }
  }
}

}  // namespace

Finished write_finished(hid_t file, const char* table, const Ledger& ledger, TaskKind kind) {
  Finished finished;
  for (std::size_t i = 0; i < ledger.tasks().size(); ++i) {
    const study::Result* result = ledger.result(i);
    if (result != nullptr && result->task.kind == kind) finished.push_back(result);
  }
  h5::write_table<FinishedRow>(file, table, [&](auto emit) {
    for (const auto* result : finished) {
      emit({{result->task}, result->evaluations, result->seconds});
    }
  });
  return finished;
}

std::vector<study::Result> read_finished(hid_t file, const char* table, TaskKind kind) {
  std::vector<study::Result> results;
  h5::read_table<FinishedRow>(file, table, [&](const FinishedRow& row) {
    study::Result& result = results.emplace_back();
    result.task = row.task;
    result.task.kind = kind;
    result.evaluations = row.evaluations;
    result.seconds = row.seconds;
  });
  return results;
}

void write_tasks(hid_t file, const Ledger& ledger) {
  const Finished runs = write_finished(file, "runs", ledger, TaskKind::run);
  write_fronts(file, "fronts", runs);
  write_subsets(file, runs, ledger.design().outline.columns.size());
  h5::write_table<TraceRow>(file, "traces", [&](auto emit) {
    for (std::uint32_t run = 0; run < runs.size(); ++run) {
      for (const study::Progress& progress : runs[run]->trace) emit({run, progress});
    }
  });

  write_fronts(file, "null_fronts", write_finished(file, "nulls", ledger, TaskKind::null_run));

  const Finished tests = write_finished(file, "permutation_tasks", ledger, TaskKind::permutation);
  h5::write_table<PermutationRow>(file, "permutations", [&](auto emit) {
    for (std::uint32_t task = 0; task < tests.size(); ++task) {
      std::uint32_t shuffle = 0;
      for (const Confusion& test : tests[task]->permutations) emit({task, shuffle++, test});
    }
  });

  write_predictions(file, ledger);

  h5::write_table<FailureRow>(file, "failures", [&](auto emit) {
    for (const auto& [position, message] : ledger.failures()) {
      emit({KindColumns::of(ledger.tasks()[position]), message});
    }
  });
}

void read_tasks(hid_t file, Ledger& ledger) {
  auto runs = read_finished(file, "runs", TaskKind::run);
  read_fronts(file, "fronts", runs);
  read_subsets(file, runs, ledger.design().outline.columns.size());
  h5::read_table<TraceRow>(file, "traces", [&](const TraceRow& row) {
    list_at(runs, row.run, &study::Result::trace).push_back(row.progress);
  });

  auto nulls = read_finished(file, "nulls", TaskKind::null_run);
  read_fronts(file, "null_fronts", nulls);

  auto tests = read_finished(file, "permutation_tasks", TaskKind::permutation);
  h5::read_table<PermutationRow>(file, "permutations", [&](const PermutationRow& row) {
    list_at(tests, row.task, &study::Result::permutations).push_back(row.test);
  });

  for (auto* results : {&runs, &nulls, &tests}) {
    for (study::Result& result : *results) ledger.add(std::move(result));
  }
  read_predictions(file, ledger);
  h5::read_table<FailureRow>(file, "failures", [&](const FailureRow& row) {
    ledger.add(Failure{row.whole(), row.message});
  });
}

void write_checkpoints(hid_t file, const Ledger& ledger) {
  std::size_t longest = 0;
  h5::write_table<CheckpointRow>(file, "checkpoints", [&](auto emit) {
    for (const auto& [position, state] : ledger.checkpoints()) {
      emit({KindColumns::of(ledger.tasks()[position]), state.size()});
      longest = std::max(longest, state.size());
    }
  });
  h5::RowWriter states(file, "checkpoint_states", ledger.checkpoints().size(), longest);
  for (const auto& [position, state] : ledger.checkpoints()) state.copy(states.next(), longest);
  states.close();
}

void read_checkpoints(hid_t file, Ledger& ledger) {
  h5::RowReader states(file, "checkpoint_states");
  h5::read_table<CheckpointRow>(file, "checkpoints", [&](const CheckpointRow& row) {
    const std::string_view padded(states.next(), states.width());
    ledger.add(Checkpoint{row.whole(), std::string(padded.substr(0, row.bytes))});
  });
}

}  // namespace modalfront::store
