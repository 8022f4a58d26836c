#pragma once

#include "modalfront/search/mutation.hpp"

namespace modalfront::search {

/// The group is the first columns, and the last ten are not eligible.
inline Space space_with(std::uint32_t inside, std::uint32_t outside) {
  Space space{inside + outside + 10, {}, {}};
  for (std::uint32_t column = 0; column < inside + outside; ++column) {
    (column < inside ? space.inside : space.outside).push_back(column);
  }
  return space;
}

}  // namespace modalfront::search
