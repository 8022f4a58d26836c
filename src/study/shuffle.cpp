#include <algorithm>

#include "modalfront/study/problem.hpp"

namespace modalfront::study {
namespace {

/// Blocks change places within a stratum. One this large leaves few of them where they were.
constexpr std::size_t least_stratum = 8;

using Block = std::vector<std::uint32_t>;

void shuffle_stratum(std::span<const Block*> blocks, Random& random,
                     std::vector<std::uint32_t>& donors) {
  std::vector<const Block*> sources(blocks.begin(), blocks.end());
  random.shuffle(sources);
  Block source;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    // Blocks often list their classes in one order, which would keep rows with their labels.
    source = *sources[b];
    random.shuffle(source);
    for (std::size_t i = 0; i < blocks[b]->size(); ++i) {
      donors[(*blocks[b])[i]] = source[i % source.size()];
    }
  }
}

}  // namespace

std::vector<std::uint32_t> shuffle_blocks(const data::Dataset& outline, Seed seed) {
  std::vector<Block> blocks(std::ranges::max(outline.blocks) + 1);
  for (std::uint32_t item = 0; item < outline.blocks.size(); ++item) {
    blocks[outline.blocks[item]].push_back(item);
  }
  std::vector<std::vector<const Block*>> folds(outline.fold_count);
  for (const Block& block : blocks) {
    if (!block.empty()) folds[outline.folds[block.front()]].push_back(&block);
  }

  Random random(seed);
  std::vector<std::uint32_t> donors(outline.blocks.size());
  for (std::vector<const Block*>& fold : folds) {
    std::ranges::stable_sort(fold, {}, [](const Block* block) { return block->size(); });
    // Blocks of one size share a stratum, and too few at the end join the one before.
    for (std::size_t first = 0, end = 0; first < fold.size(); first = end) {
      end = std::min(first + least_stratum, fold.size());
      while (end < fold.size() && fold[end]->size() == fold[end - 1]->size()) ++end;
      if (fold.size() - end < least_stratum / 2) end = fold.size();
      shuffle_stratum(std::span(fold).subspan(first, end - first), random, donors);
    }
  }
  return donors;
}

}  // namespace modalfront::study
