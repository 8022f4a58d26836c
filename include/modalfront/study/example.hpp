#pragma once

#include <filesystem>

#include "modalfront/data/synth.hpp"

namespace modalfront::study {

/// Writes generated tables and their experiment file into a folder, and returns that file's path.
/// Throws InputError, having written nothing, if it would replace a file with other content.
std::filesystem::path write_example(data::Shape shape, Seed seed,
                                    const std::filesystem::path& folder);

}  // namespace modalfront::study
