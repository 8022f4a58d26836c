// Numbers in sentences.
#pragma once

#include <string>
#include <string_view>

namespace modalfront {

/// "18,600".
std::string with_commas(std::size_t count);

/// "1 run", "18,600 runs", "2 classes".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace modalfront
