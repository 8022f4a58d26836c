#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "modalfront/study/design.hpp"

namespace modalfront::store {

/// A hash of the settings whose keys start with `prefix`, whatever their order.
std::uint64_t fingerprint(std::span<const study::Setting> settings, std::string_view prefix = "");

/// Throws InputError, naming what differs, unless results under the two are interchangeable.
void require_same_settings(std::span<const study::Setting> first, const std::string& first_name,
                           std::span<const study::Setting> second, const std::string& second_name);

}  // namespace modalfront::store
