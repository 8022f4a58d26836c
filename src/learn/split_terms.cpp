#include "learn/split_terms.hpp"

#include <algorithm>

namespace modalfront::learn {

SplitTerms::SplitTerms(std::span<const Information> k_log_k, std::size_t classes)
    : k_log_k_(k_log_k),
      weights_(classes),
      terms_(2 * k_log_k.size() + classes),
      of_classes_(classes) {}

void SplitTerms::assign(std::span<const Row> rows) {
  std::ranges::fill(weights_, 0);
  std::size_t all = 0;
  for (const Row row : rows) {
    weights_[label_of(row)] += weight_of(row);
    all += weight_of(row);
  }
  Information* next = terms_.data();
  const auto list = [&next, table = k_log_k_.data()](std::size_t weight) {
    const Information* first = next;
    for (std::size_t left = 0; left <= weight; ++left) *next++ = table[left] + table[weight - left];
    return first;
  };
  impurity_ = *list(all);
  for (std::size_t label = 0; label < weights_.size(); ++label) {
    of_classes_[label] = list(weights_[label]);
    impurity_ -= *of_classes_[label];
  }
}

}  // namespace modalfront::learn
