#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "modalfront/store/ledger.hpp"

namespace modalfront::store {

/// How fast a live run goes, by its own account.
struct Pace {
  double tasks_per_second = 0;
  double seconds_left = 0;
};

struct LiveWriter {
  std::string host;
  std::int64_t process = 0;
  Pace pace;
};

/// All that can be known of a store from outside.
struct Status {
  Ledger ledger;
  /// Bytes of the journal that are in no intact record.
  std::size_t damaged_bytes = 0;
  std::optional<LiveWriter> writer;
};

/// Reads a store as `read_results` does.
Status read_status(const std::filesystem::path& store);

}  // namespace modalfront::store
