// Model files, as docs/models.md describes them.
#pragma once

#include <filesystem>

#include "modalfront/study/model.hpp"

namespace modalfront::store {

/// Whether it is an HDF5 file that says that it is a model, of any format.
bool is_model(const std::filesystem::path& file);

/// Throws InputError unless the file can be made, and would replace nothing but another model.
void check_can_write_model(const std::filesystem::path& file);

/// Checks that, and then makes or replaces the file at a stroke, or throws and leaves it as it was.
void write_model(const std::filesystem::path& file, const study::Model& model);

/// Throws InputError if the file is missing, damaged, not a model, or of a newer format.
study::Model read_model(const std::filesystem::path& file);

}  // namespace modalfront::store
