#pragma once

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <optional>

namespace modalfront::cluster {

/// Nothing if the variable is unset or does not start with a number.
inline std::optional<std::int64_t> environment_number(const char* name) {
  const char* text = std::getenv(name);
  std::int64_t number = 0;
  if (text == nullptr ||
      std::from_chars(text, text + std::strlen(text), number).ec != std::errc{}) {
    return std::nullopt;
  }
  return number;
}

}  // namespace modalfront::cluster
