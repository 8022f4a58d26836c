#include "modalfront/core/version.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "modalfront/cluster/mpi_library.hpp"
#include "modalfront/learn/forest.hpp"

extern "C" const char modalfront_commit[];  // From cmake/commit.cmake.

namespace modalfront::cli {

void add_version(CLI::App& app) {
  app.set_version_flag("--version", [] {
    return fmt::format("modalfront {}\ncommit: {}\nSIMD: {}\nMPI: {}", version(), modalfront_commit,
                       learn::simd_target(), cluster::mpi_library());
  });
}

}  // namespace modalfront::cli
