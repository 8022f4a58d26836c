// A whole store, to and from the disk.
#pragma once

#include "modalfront/store/ledger.hpp"
#include "store/file.hpp"
#include "store/lock.hpp"

namespace modalfront::store {

struct Loaded {
  Ledger ledger;
  std::size_t damaged_bytes = 0;
  bool has_journal = false;
  /// Checkpoints mean something only to the version that made them, and are left out otherwise.
  bool same_version = true;
};

/// The HDF5 file and its journal. Throws InputError.
Loaded load(const Files& files);

/// Replaces the HDF5 file at a stroke, or throws and leaves it as it was.
void publish(const Files& files, const Lock& lock, const Ledger& ledger);

}  // namespace modalfront::store
