#include "modalfront/cluster/mpi_library.hpp"

#include <mpi.h>

#include <array>

namespace modalfront::cluster {

std::string mpi_library() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  const std::string whole = text.data();
  return whole.substr(0, whole.find_first_of(",\n"));
}

}  // namespace modalfront::cluster
