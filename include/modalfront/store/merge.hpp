#pragma once

#include <filesystem>
#include <span>

#include "modalfront/store/ledger.hpp"

namespace modalfront::store {

/// Joins stores into `output`, keeping whatever that already holds, under the design with the most
/// tasks. Throws InputError, and changes nothing, where `Ledger::absorb` does.
Ledger merge(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output);

}  // namespace modalfront::store
