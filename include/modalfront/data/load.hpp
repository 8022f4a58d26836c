#pragma once

#include <string>
#include <vector>

#include "modalfront/core/error.hpp"
#include "modalfront/core/random.hpp"
#include "modalfront/data/dataset.hpp"
#include "modalfront/data/schema.hpp"
#include "modalfront/data/spec.hpp"

namespace modalfront::data {

inline constexpr std::size_t max_items = 2'000'000;
inline constexpr std::size_t max_columns = 1'000'000;
inline constexpr std::uint32_t max_folds = 100;

struct Loaded {
  Dataset dataset;
  /// What was joined, dropped, imputed and encoded, a sentence each.
  std::vector<std::string> notes;
  std::size_t dropped = 0;  ///< Labelled items that were left out because tables lack them.
  Schema schema;
};

/// A column that gives the class away.
struct Leak {
  std::string group;
  std::string column;  ///< As its file names it.
  std::string reason;  ///< Such as "counts the rows".
};

class LeakError : public InputError {
 public:
  LeakError(const std::string& where, std::vector<Leak> found);

  std::vector<Leak> leaks;
};

/// Reads, joins and encodes the tables, guards against leaks, and makes the folds. Items are in the
/// order of their ids. Throws InputError.
Loaded load(const Spec& spec, Seed seed);

}  // namespace modalfront::data
