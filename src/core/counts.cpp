#include "modalfront/core/counts.hpp"

#include <fmt/format.h>

namespace modalfront {

std::string with_commas(std::size_t count) {
  std::string digits = fmt::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string count_of(std::size_t count, std::string_view noun) {
  const bool hisses = noun.ends_with('s') || noun.ends_with("ch");
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : hisses ? "es" : "s");
}

}  // namespace modalfront
