#pragma once

#include <span>
#include <string_view>

#include "modalfront/report/table.hpp"
#include "report/analysis.hpp"

namespace modalfront::report {

struct Listing {
  std::string_view name;
  Table (*make)(const Analysis&);
  bool bulky = false;  ///< Too long for anyone to read.
};

/// The tables that `export` offers and `report` writes.
std::span<const Listing> catalogue();

}  // namespace modalfront::report
