#pragma once

#include <chrono>
#include <filesystem>
#include <memory>

#include "modalfront/store/ledger.hpp"
#include "modalfront/store/status.hpp"

namespace modalfront::store {

/// The one writer of a store. Records go to the journal within milliseconds, and into the HDF5 file
/// from time to time and at the end, both in the background. The process may be killed at any
/// moment, and the writer may be destroyed unfinished: the next one carries on.
class Writer {
 public:
  /// Makes the store, or carries on with it. Throws InputError, and changes nothing, if it has a
  /// live writer, or holds anything but results of this design.
  Writer(const std::filesystem::path& store, study::Design design, Shard shard = {},
         std::chrono::milliseconds publish_every = std::chrono::minutes(1));
  ~Writer();

  const Ledger& ledger() const;
  /// How much of the journal that was found is in no intact record.
  std::size_t damaged_bytes() const;

  /// As `Ledger::add`. Also throws if an earlier record could not be written.
  std::size_t add(Record record);
  void set_pace(Pace pace);

  /// Publishes the HDF5 file, and leaves no other.
  Ledger finish() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Throws InputError unless files can be made in this folder, or it can itself be made.
void require_writable_folder(const std::filesystem::path& folder);

/// Throws the InputError that a Writer of this design would, as far as can be told without writing.
void check_can_write(const std::filesystem::path& store, const study::Design& design);

}  // namespace modalfront::store
