#include "learn/level.hpp"

#include <algorithm>
#include <numeric>

namespace modalfront::learn {

void Level::arrange() {
  pure_.resize(nodes_.size());
  std::size_t pure = 0;
  std::size_t mixed = 0;
  // Without branches, which could not be predicted.
  for (const Node* node : nodes_) {
    const auto is_entered = static_cast<std::size_t>(node->word_count > 0);
    __builtin_prefetch(node->words);
    pure_[pure] = nodes_[mixed] = node;
    pure += is_entered & static_cast<std::size_t>(node->label > 0);
    mixed += is_entered & static_cast<std::size_t>(node->label == Node::mixed);
  }
  pure_.resize(pure);
  nodes_.resize(mixed);

  mixed_.resize(mixed);
  std::ranges::fill(starts_, 0);
  for (const Node* node : nodes_) ++starts_[size_class(node->row_count) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Node* node : nodes_) mixed_[starts_[size_class(node->row_count)]++] = node;
}

}  // namespace modalfront::learn
