#include "learn/neighbourhood.hpp"

#include <algorithm>
#include <array>

namespace modalfront::learn {

Neighbourhood::Neighbourhood(std::span<const std::uint8_t> labels, std::size_t classes,
                             std::size_t depth)
    : labels_(labels),
      classes_(classes),
      depth_(depth),
      lowest_(depth * panel),
      counts_(panel * depth * classes),
      hits_((labels.size() + 1) * panel) {}

void Neighbourhood::find(const std::uint32_t* distances) {
  const std::size_t found =
      dense_.neighbours({distances, labels_.size(), depth_, lowest_.data(), hits_.data()});
  std::ranges::fill(counts_, 0);
  for (const std::uint32_t hit : std::span(hits_).first(found)) {
    const std::size_t point = hit % panel;
    std::size_t place = 0;
    for (std::size_t i = 0; i + 1 < depth_; ++i) place += distance(point, i) < distances[hit];
    counts_[(point * depth_ + place) * classes_ + labels_[hit / panel]] += distances[hit] != nobody;
  }
}

void Neighbourhood::find_elsewhere(const std::uint32_t* distances,
                                   std::span<const std::uint32_t> row_blocks,
                                   std::span<const std::uint32_t> point_blocks) {
  std::array<std::uint32_t, panel> blocks{};
  std::copy_n(point_blocks.begin(), std::min(panel, point_blocks.size()), blocks.begin());
  masked_.resize(labels_.size() * panel);
  std::uint32_t* to = masked_.data();
  for (const std::uint32_t block : row_blocks) {
    std::transform(blocks.begin(), blocks.end(), distances, to,
                   [block](auto own, auto each) { return each | (own == block ? nobody : 0); });
    distances += panel;
    to += panel;
  }
  find(masked_.data());
}

}  // namespace modalfront::learn
