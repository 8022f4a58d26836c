#include "learn/distances.hpp"

#include <algorithm>

#include "learn/huge_pages.hpp"

namespace modalfront::learn {
namespace {

/// About twice a search's population, among which its parents are.
constexpr std::size_t most_subsets_kept = 96;
/// More distances than this, 32 MB, are worked out a part at a time if they can be.
constexpr std::size_t most_at_once = 8 << 20;

Zeroed<std::uint32_t> room_for_distances(std::size_t count) {
  auto memory = allocate_zeroed<std::uint32_t>(count);
  prefer_huge_pages(memory.get(), count * sizeof(std::uint32_t));
  return memory;
}

void list_missing(const Bitset& from, const Bitset& in, std::vector<std::uint32_t>& out) {
  out.clear();
  for (std::size_t w = 0; w < from.words().size(); ++w) {
    for (std::uint64_t rest = from.words()[w] & ~in.words()[w]; rest != 0; rest &= rest - 1) {
      out.push_back(static_cast<std::uint32_t>(w * 64 + std::countr_zero(rest)));
    }
  }
}

}  // namespace

Distances::Distances(const Points& rows, const Points& points, std::size_t reuse_bytes)
    : rows_(rows),
      points_(points),
      size_(rows.rows() * padded(points.rows())),
      most_kept_(std::clamp<std::size_t>(reuse_bytes / (4 * size_), 1, most_subsets_kept)) {
  kept_.reserve(most_kept_);
}

const std::uint32_t* Distances::whole(const Bitset& subset) {
  std::size_t fewest = subset.count();
  const int shift = shift_for(fewest);
  Kept* base = nullptr;
  for (Kept& kept : kept_) {
    if (kept.shift != shift) continue;
    if (const std::size_t count = dense_.differences(subset, kept.subset, fewest); count < fewest) {
      fewest = count;
      base = &kept;
    }
  }
  if (base != nullptr) {
    base->used = ++clock_;
    if (fewest == 0) return base->distances;
    list_missing(subset, base->subset, added_);
    list_missing(base->subset, subset, removed_);
  } else {
    added_ = subset.members();
    removed_.clear();
  }

  if (!memory_) memory_ = room_for_distances(most_kept_ * size_);
  if (kept_.size() < most_kept_) kept_.push_back({{}, 0, 0, &memory_[kept_.size() * size_]});
  Kept& oldest = *std::ranges::min_element(kept_, {}, &Kept::used);
  dense_.distances({rows_.span(0, rows_.rows()), points_.span(0, points_.rows()), added_, removed_,
                    shift, base != nullptr ? base->distances : nullptr, oldest.distances});
  oldest.subset = subset;
  oldest.shift = shift;
  oldest.used = ++clock_;
  return oldest.distances;
}

void Distances::for_each_panel(
    const Bitset& subset, const std::function<void(std::size_t, const std::uint32_t*)>& visit) {
  const std::size_t rows = rows_.rows();
  const auto visit_all = [&](std::size_t first, std::size_t count, const std::uint32_t* distances) {
    for (std::size_t point = 0; point < count; point += panel) {
      visit(first + point, distances + point * rows);
    }
  };
  if (size_ <= most_at_once) return visit_all(0, points_.rows(), whole(subset));

  const std::size_t width = padded(most_at_once / rows + 1);
  const auto part = room_for_distances(width * rows);
  const std::vector<std::uint32_t> columns = subset.members();
  for (std::size_t first = 0; first < points_.rows(); first += width) {
    const std::size_t count = std::min(width, points_.rows() - first);
    dense_.distances({rows_.span(0, rows),
                      points_.span(first, count),
                      columns,
                      {},
                      shift_for(columns.size()),
                      nullptr,
                      part.get()});
    visit_all(first, count, part.get());
  }
}

}  // namespace modalfront::learn
