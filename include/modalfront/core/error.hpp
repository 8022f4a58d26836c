#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace modalfront {

/// Something that the user gave is wrong. The message names the file, line or key, and the cure.
/// The program exits with 2 for this, and with 1 for any other exception.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace modalfront
