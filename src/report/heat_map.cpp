#include "report/heat_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace modalfront::report {
namespace {

/// Lightness falls steadily towards either end, so the strength of a shade survives a grey print.
std::string shade_colour(double shade) {
  if (std::isnan(shade)) return "#dcdddf";
  using Rgb = std::array<double, 3>;
  static constexpr std::array<Rgb, 5> stops{
      {{150, 62, 0}, {246, 170, 92}, {247, 250, 253}, {112, 174, 214}, {8, 64, 130}}};
  const double place = 2 * (std::clamp(shade, -1.0, 1.0) + 1);
  const auto stop = std::min<std::size_t>(3, static_cast<std::size_t>(place));
  const auto channel = [&](std::size_t i) {
    return std::lround(
        std::lerp(stops[stop][i], stops[stop + 1][i], place - static_cast<double>(stop)));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

void draw_tile(Svg& svg, const Tile& tile, Box box) {
  if (tile.text.empty()) return;
  svg.rect({box.x + 1, box.y + 1, box.width - 2, box.height - 2}, shade_colour(tile.shade),
           tile.tip, tile.pick);
  const std::string_view colour = std::isnan(tile.shade)        ? "#4d5156"
                                  : std::abs(tile.shade) > 0.62 ? "#fff"
                                                                : ink;
  const Spot middle{box.x + box.width / 2, box.y + box.height / 2};
  if (tile.below.empty()) {
    svg.text(middle, tile.text, {10, "middle", colour});
  } else {
    svg.text({middle.x, middle.y - 6}, tile.text, {12, "middle", colour});
    svg.text({middle.x, middle.y + 8}, tile.below, {9, "middle", colour});
  }
}

/// Returns its right end.
double draw_scale(Svg& svg, const HeatMap& map, Spot at) {
  constexpr int steps = 16;
  svg.text(at, map.scale, {.size = 10});
  double x = at.x + text_width(map.scale, 10) + 12 + text_width(map.low, 10);
  svg.text({x, at.y}, map.low, {10, "end", faint_ink});
  for (int i = 0; i <= steps; ++i) {
    svg.rect({x += 4, at.y - 4, 4.4, 8},
             shade_colour(std::lerp(map.least_shade, 1.0, 1.0 * i / steps)));
  }
  svg.text({x + 8, at.y}, map.high, {.size = 10, .colour = faint_ink});
  return x + 8 + text_width(map.high, 10);
}

}  // namespace

Spot draw_heat_map(Svg& svg, const HeatMap& map) {
  const bool two_lines =
      std::ranges::any_of(map.tiles, [](const Tile& tile) { return !tile.below.empty(); });
  const auto columns = static_cast<double>(map.columns.size());
  const double longest = label_width(map.columns);
  const double least = two_lines ? 54 : 44;
  const bool slanted = longest + 6 > least && (longest + 6) * columns > 420;
  Box box{label_width(map.rows) + 10, Svg::top + (slanted ? 0.64 * longest + 10 : 16),
          slanted ? least : std::max(least, longest + 6), two_lines ? 36.0 : 22.0};
  const double left = box.x;
  double right = left + columns * box.width;
  for (const std::string& name : map.columns) {
    const double x = box.x + box.width / 2;
    svg.text({x, box.y - 9}, label(name), slanted ? Font{.angle = -40} : Font{.anchor = "middle"});
    if (slanted) right = std::max(right, x + 0.77 * text_width(label(name)));
    box.x += box.width;
  }
  auto tile = map.tiles.begin();
  for (const std::string& name : map.rows) {
    svg.text({left - 7, box.y + box.height / 2}, label(name), {.anchor = "end"});
    box.x = left;
    for (std::size_t column = 0; column < map.columns.size(); ++column, box.x += box.width) {
      draw_tile(svg, *tile++, box);
    }
    box.y += box.height;
  }
  if (map.scale.empty()) return {right, box.y};
  return {std::max(right, draw_scale(svg, map, {1, box.y + 17})), box.y + 20};
}

}  // namespace modalfront::report
