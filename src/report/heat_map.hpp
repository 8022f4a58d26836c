#pragma once

#include <string>
#include <vector>

#include "modalfront/stats/moments.hpp"
#include "report/svg.hpp"

namespace modalfront::report {

struct Tile {
  std::string text = {};
  std::string below = {};  ///< In smaller type.
  /// From -1 (orange) through 0 (white) to 1 (blue); grey if unknown.
  double shade = stats::unknown;
  std::string tip = {};
  std::string pick = {};
};

struct HeatMap {
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  std::vector<Tile> tiles = {};  ///< Row by row. One without text is left blank.

  /// The colour bar, if it has a title: from `least_shade` to 1, with those ends labelled.
  std::string scale = {};
  double least_shade = 0;
  std::string low = {};
  std::string high = {};
};

/// Returns the drawing's far corner.
Spot draw_heat_map(Svg& svg, const HeatMap& map);

}  // namespace modalfront::report
