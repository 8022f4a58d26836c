#pragma once

#include <string>

#include "modalfront/store/status.hpp"

namespace modalfront::cluster {

/// How far a store is, as lines of "label: value".
std::string status_text(const store::Status& status);

/// A word that changes whenever a task is finished or a checkpoint moves on, and only then. A batch
/// script requeues itself only if it did.
std::string progress_mark(const store::Ledger& ledger);

}  // namespace modalfront::cluster
