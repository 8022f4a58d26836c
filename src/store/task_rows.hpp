// What the tables of all kinds of task share.
#pragma once

#include <vector>

#include "store/format.hpp"
#include "store/hdf5.hpp"

namespace modalfront::store {

struct TaskColumns {
  study::Task task;

  void columns(auto column) {
    column("study", task.study);
    column("class", task.class_name);
    column("split", task.split);
    column("group", task.group);
    column("repetition", task.repetition);
  }
};

using Finished = std::vector<const study::Result*>;

/// Writes the table of a kind's finished tasks. Other tables refer to them by their place in it.
Finished write_finished(hid_t file, const char* table, const Ledger& ledger, study::TaskKind kind);
std::vector<study::Result> read_finished(hid_t file, const char* table, study::TaskKind kind);

/// The results of combination and verdict tasks.
void write_predictions(hid_t file, const Ledger& ledger);
void read_predictions(hid_t file, Ledger& ledger);

}  // namespace modalfront::store
