#include "modalfront/core/version.hpp"

namespace modalfront {

std::string_view version() { return MODALFRONT_VERSION; }

}  // namespace modalfront
