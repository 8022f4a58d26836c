#include "learn/tally.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace modalfront::learn {
namespace {

void add_to_members(std::uint64_t* sums, std::uint64_t bits, std::uint64_t amount) {
  for (; bits != 0; bits &= bits - 1) sums[std::countr_zero(bits)] += amount;
}

}  // namespace

Tally::Tally(std::size_t rows, std::size_t classes, std::size_t trees, std::size_t batch)
    : words_((rows + 63) / 64),
      stride_((classes - 1) * words_),
      marks_(batch * stride_),
      counters_(std::bit_width(trees) * stride_),
      class_weights_(classes),
      votes_{rows, classes, trees, std::vector<std::uint64_t>(rows * classes)} {}

void Tally::start() {
  counted_ = 0;
  std::ranges::fill(counters_, 0);
  std::ranges::fill(votes_.sums, 0);
}

void Tally::add_mixed(const Node& leaf) {
  std::ranges::fill(class_weights_, 0);
  std::uint64_t all = 0;
  for (const Row row : leaf.row_span()) {
    class_weights_[label_of(row)] += weight_of(row);
    all += weight_of(row);
  }
  for (std::size_t label = 1; label < votes_.classes; ++label) {
    if (class_weights_[label] == 0) continue;
    const std::uint64_t part = Votes::part_of(class_weights_[label], all);
    for (const QueryWord word : leaf.word_span()) {
      add_to_members(&votes_.sums[label * votes_.rows + std::size_t{word.index} * 64], word.bits,
                     part);
    }
  }
}

void Tally::count_up_to(std::size_t tree) {
  const std::size_t stride = stride_;
  for (std::uint64_t* marks = marks_.data(); counted_ < tree; marks += stride) {
    const std::size_t slices = std::bit_width(++counted_);
    for (std::size_t w = 0; w < stride; ++w) {
      std::uint64_t carry = std::exchange(marks[w], 0);
      for (std::size_t slice = 0; slice < slices; ++slice) {
        std::uint64_t& counter = counters_[slice * stride + w];
        carry &= std::exchange(counter, counter ^ carry);
      }
    }
  }
}

const Votes& Tally::finish() {
  const std::size_t rows = votes_.rows;
  std::uint64_t* sums = votes_.sums.data();
  std::fill_n(sums, rows, votes_.trees * Votes::unit);
  for (std::size_t label = 1; label < votes_.classes; ++label) {
    for (std::size_t slice = 0; slice * stride_ < counters_.size(); ++slice) {
      for (std::size_t w = 0; w < words_; ++w) {
        add_to_members(sums + label * rows + w * 64,
                       counters_[slice * stride_ + (label - 1) * words_ + w], Votes::unit << slice);
      }
    }
    for (std::size_t row = 0; row < rows; ++row) sums[row] -= sums[label * rows + row];
  }
  return votes_;
}

}  // namespace modalfront::learn
