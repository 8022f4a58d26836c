#include "learn/trees.hpp"

#include <algorithm>
#include <numeric>

#include "learn/chooser.hpp"

namespace modalfront::learn {
namespace {

/// Puts the rows that go left first, and returns their number and the lowest rank of the others.
template <class Rank>
std::pair<std::uint32_t, std::uint32_t> part_rows(const Rank* ranks, std::span<Row> rows,
                                                  std::uint32_t last_left, Row* spare) {
  std::uint32_t left = 0;
  std::uint32_t right = 0;
  std::uint32_t first_right = UINT32_MAX;
  for (const Row row : rows) {
    const std::uint32_t rank = ranks[number_of<Rank>(row)];
    const std::uint32_t goes_left = rank <= last_left ? 1 : 0;
    rows[left] = spare[right] = row;
    left += goes_left;
    right += 1 - goes_left;
    first_right = std::min(first_right, rank | -goes_left);
  }
  std::copy_n(spare, right, rows.begin() + left);
  return {left, first_right};
}

}  // namespace

std::size_t Tree::label_at(std::size_t fork) const {
  return std::ranges::max_element(weights_at(fork)) - weights_at(fork).begin();
}

std::size_t Tree::leaf_of(const Training& training, std::size_t row) const {
  const auto descend = [&](const auto& ranks) {
    std::size_t at = 0;
    while (forks[at].left != 0) {
      at = forks[at].left + (ranks[forks[at].column * training.rows() + row] > forks[at].rank);
    }
    return at;
  };
  return std::visit(descend, training.ranks());
}

Tree grow_tree(const Training& training, std::vector<Row> rows, Seed root, const Choose& choose) {
  Tree tree{training.classes(), {}, {}};
  std::vector<Node> nodes;
  std::vector<std::uint32_t> mixed;
  const auto add = [&](Seed seed, const Row* first, std::size_t count) {
    const std::int16_t label = common_label({first, count});
    if (label == Node::mixed) mixed.push_back(static_cast<std::uint32_t>(nodes.size()));
    nodes.push_back({seed, first, nullptr, static_cast<std::uint32_t>(count), 0, 0, 0, label});
    tree.forks.emplace_back();
    tree.weights.resize(tree.weights.size() + tree.classes);
    std::uint32_t* weights = &tree.weights[tree.weights.size() - tree.classes];
    for (const Row row : std::span(first, count)) weights[label_of(row)] += weight_of(row);
  };
  const std::size_t count = rows.size();
  rows.resize(count + max_lanes);
  std::vector<Row> spare(count + 1);
  nodes.reserve(2 * count);
  add(root, rows.data(), count);

  std::vector<const Node*> batch;
  while (!mixed.empty()) {
    std::vector<std::uint32_t> level = std::exchange(mixed, {});
    std::ranges::stable_sort(level, {}, [&](std::uint32_t at) { return nodes[at].row_count; });
    for (std::size_t first = 0; first < level.size(); first += Chooser::most_nodes) {
      batch.resize(std::min(Chooser::most_nodes, level.size() - first));
      for (std::size_t i = 0; i < batch.size(); ++i) batch[i] = &nodes[level[first + i]];
      const std::span<const Choice> choices = choose(batch);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const Node& node = *batch[i];
        const Choice& choice = choices[i];
        if (!choice.gains) continue;
        const auto part = [&](const auto& ranks) {
          return part_rows(&ranks[choice.column * training.rows()],
                           {&rows[node.rows - rows.data()], node.row_count}, choice.rank,
                           spare.data());
        };
        const auto [left, first_right] = std::visit(part, training.ranks());
        const double* sorted = training.sorted(choice.column);
        const double threshold = threshold_between(sorted[choice.rank], sorted[first_right]);
        const auto below =
            std::lower_bound(sorted + choice.rank, sorted + first_right, threshold) - sorted;
        tree.forks[level[first + i]] = {static_cast<std::uint32_t>(nodes.size()), choice.column,
                                        static_cast<std::uint32_t>(below - 1), threshold};
        add(child_seed(node.seed, 0), node.rows, left);
        add(child_seed(node.seed, 1), node.rows + left, node.row_count - left);
      }
    }
  }
  return tree;
}

void Trees::add(const Tree& tree, std::span<const std::uint32_t> columns) {
  ++voters_;
  add(tree, columns, [&](std::size_t leaf, Shares& shares) {
    const auto weights = tree.weights_at(leaf);
    const std::uint64_t all = std::reduce(weights.begin(), weights.end());
    shares[0] = Votes::unit;
    for (std::size_t label = 1; label < classes_; ++label) {
      shares[0] -= shares[label] = weights[label] == 0 ? 0 : Votes::part_of(weights[label], all);
    }
  });
}

void Trees::add(const Tree& tree, std::span<const std::uint32_t> columns, std::uint64_t part) {
  voters_ = 1;
  add(tree, columns, [&](std::size_t leaf, Shares& shares) {
    std::ranges::fill(shares, 0);
    shares[tree.label_at(leaf)] = part;
  });
}

void Trees::add(const Tree& tree, std::span<const std::uint32_t> columns,
                const std::function<void(std::size_t, Shares&)>& share_out) {
  const std::size_t root = roots_.emplace_back(columns_.size());
  Shares shares(classes_);
  // Only the forks that pruning has left within reach.
  std::vector<std::uint32_t> reached{0};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const Tree::Fork& fork = tree.forks[reached[i]];
    if (fork.left != 0) {
      const auto place = std::ranges::lower_bound(columns, fork.column) - columns.begin();
      columns_.push_back(static_cast<std::int32_t>(place));
      thresholds_.push_back(fork.threshold);
      nexts_.push_back(static_cast<std::uint32_t>(root + reached.size()));
      reached.insert(reached.end(), {fork.left, fork.left + 1});
    } else {
      share_out(reached[i], shares);
      const auto [entry, is_new] = known_shares_.try_emplace(shares, known_shares_.size());
      if (is_new) shares_.insert(shares_.end(), shares.begin(), shares.end());
      columns_.push_back(-1);
      thresholds_.push_back(0);
      nexts_.push_back(entry->second);
    }
  }
}

Votes Trees::vote(Exam& exam) const {
  const std::size_t rows = exam.queries.rows();
  std::vector<const double*> values;
  exam.subset.for_each(
      [&](std::uint32_t column) { values.push_back(exam.queries.values(column)); });
  Votes votes{rows, classes_, voters_, std::vector<std::uint64_t>(rows * classes_)};
  // Rows go down in groups, so that a node reads one column, and no branch depends on a value.
  struct Group {
    std::uint32_t node;
    std::span<std::uint32_t> rows;
  };
  constexpr std::size_t most = 8192;
  std::vector<std::uint32_t> numbers;
  std::vector<std::uint32_t> spare(std::min(most, rows));
  std::vector<Group> waiting;
  for (std::size_t first = 0; first < rows; first += most) {
    numbers.resize(std::min(most, rows - first));
    for (const std::uint32_t root : roots_) {
      std::iota(numbers.begin(), numbers.end(), first);
      for (waiting.push_back({root, numbers}); !waiting.empty();) {
        const auto [node, group] = waiting.back();
        waiting.pop_back();
        if (columns_[node] < 0) {
          for (std::size_t label = 0; label < classes_; ++label) {
            const std::uint64_t share = shares_[nexts_[node] * classes_ + label];
            if (share == 0) continue;
            for (const std::uint32_t row : group) votes.sums[label * rows + row] += share;
          }
          continue;
        }
        const double* column = values[columns_[node]];
        const double threshold = thresholds_[node];
        std::size_t left = 0;
        for (std::size_t i = 0; i < group.size(); ++i) {
          const std::uint32_t row = group[left] = spare[i - left] = group[i];
          left += column[row] < threshold ? 1 : 0;
        }
        std::copy_n(spare.begin(), group.size() - left, group.subspan(left).begin());
        if (left < group.size()) waiting.push_back({nexts_[node] + 1, group.subspan(left)});
        if (left > 0) waiting.push_back({nexts_[node], group.first(left)});
      }
    }
  }
  return votes;
}

void Trees::save(Arrays& arrays) const {
  arrays["voters"] = array_of(voters_);
  arrays["roots"] = array_of(roots_);
  arrays["node_columns"] = array_of(columns_);
  arrays["node_thresholds"] = array_of(thresholds_);
  arrays["node_nexts"] = array_of(nexts_);
  arrays["leaf_shares"] = array_of(shares_);
}

std::unique_ptr<Fitted> Trees::load(const Arrays& arrays, std::size_t columns,
                                    std::size_t classes) {
  auto trees = std::make_unique<Trees>(classes);
  trees->columns_ =
      read_array<std::int32_t>(arrays, "node_columns", any_size, -1, last_of(columns));
  const std::size_t nodes = trees->columns_.size();
  trees->thresholds_ = read_array<double>(arrays, "node_thresholds", nodes, -infinity, infinity);
  trees->nexts_ = read_array<std::uint32_t>(arrays, "node_nexts", nodes, 0, last_of(nodes));
  trees->shares_ = read_array<std::uint64_t>(arrays, "leaf_shares", any_size, 0, Votes::unit);
  trees->roots_ = read_array<std::uint32_t>(arrays, "roots", any_size, 0, last_of(nodes));
  if (trees->roots_.size() > max_trees) refuse_array("roots");
  trees->voters_ = read_count(arrays, "voters", 1, trees->roots_.size());
  for (std::size_t node = 0; node < nodes; ++node) {
    const std::size_t next = trees->nexts_[node];
    const bool is_valid = trees->columns_[node] < 0 ? next < trees->shares_.size() / classes
                                                    : next > node && next + 1 < nodes;
    if (!is_valid) refuse_array("node_nexts");
  }
  return trees;
}

}  // namespace modalfront::learn
