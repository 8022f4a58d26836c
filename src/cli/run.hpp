#pragma once

#include <filesystem>

#include "modalfront/study/load.hpp"

namespace modalfront::cli {

/// Does what `modalfront run EXPERIMENT -o STORE` does, down to printing the summary. Returns only
/// in the one process that wrote the complete store; under a launcher the other ranks, and any run
/// that failed or stopped early, leave by an exception that `main` turns into the exit status.
void run_experiment(const study::LoadOptions& experiment, const std::filesystem::path& store);

}  // namespace modalfront::cli
