#pragma once

#include <string>
#include <vector>

namespace modalfront::cluster {

/// A program and its arguments. No shell ever reads them.
using Command = std::vector<std::string>;

/// What a user would type for it.
std::string shell_text(const Command& command);

/// Runs it and returns its standard output. Throws if it cannot start or does not succeed.
std::string output_of(Command command);

}  // namespace modalfront::cluster
