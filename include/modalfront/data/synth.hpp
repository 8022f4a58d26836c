#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "modalfront/core/random.hpp"

namespace modalfront::data {

/// SLAC and LMD-aligned as in Vatolkin and McKay (2022), or a small set with the same six groups.
enum class Shape : std::uint8_t { demo, slac, lmd };

struct TextFile {
  std::string name;
  std::string content;
};

struct Synthetic {
  /// labels.csv, a table for each group, and GROUP_subgroups.csv for a group that has sub-groups.
  std::vector<TextFile> files;
  std::vector<std::string> truth;  ///< What was planted, a line each.
};

/// Generates a data set. The bytes depend only on the shape and the seed.
Synthetic synthesise(Shape shape, Seed seed);

}  // namespace modalfront::data
