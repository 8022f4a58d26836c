#pragma once

#include <string>

namespace modalfront::cluster {

/// Its name and version, such as "Open MPI v4.1.4". This does not start MPI.
std::string mpi_library();

}  // namespace modalfront::cluster
