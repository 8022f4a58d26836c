#pragma once

#include <filesystem>

#include "modalfront/study/design.hpp"

namespace modalfront::store {

/// The design and every finished task of a store, with those that are so far only in its journal.
/// It writes nothing, and works while a run is live and after one was killed. Throws InputError if
/// the file is missing, damaged, not a store, or of a newer format.
study::Results read_results(const std::filesystem::path& store);

}  // namespace modalfront::store
