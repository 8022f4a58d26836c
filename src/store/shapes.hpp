#pragma once

#include <map>

#include "modalfront/study/design.hpp"

namespace modalfront::store {

/// The shape that a design asks of each result, so that no reader of results need check it.
class Shapes {
 public:
  explicit Shapes(const study::Design& design);

  /// The result's task is one of the design's.
  bool fit(const study::Result& result) const;

 private:
  struct OfStudy {
    std::size_t sets = 0;
    std::vector<std::vector<std::size_t>> fold_sizes;  ///< By repeat.
  };

  std::size_t columns_;
  std::map<std::string, OfStudy> studies_;
  std::map<std::string, std::size_t> level_sizes_;
};

}  // namespace modalfront::store
