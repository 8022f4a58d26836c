// Selecting columns by a genetic search, or by trying every subset.
//
// Both judge a subset by how many training rows their nearest neighbours in other blocks get right,
// whichever classifier follows. That needs no folds, and similar subsets share their distances.
#include "learn/catalogue.hpp"
#include "learn/neighbourhood.hpp"

namespace modalfront::learn {
namespace {

class KeptColumns : public Reducer {
 public:
  /// By their places in the subset.
  explicit KeptColumns(std::vector<std::uint32_t> kept) : kept_(std::move(kept)) {}

  std::size_t width() const override { return kept_.size(); }

  Eigen::MatrixXd apply(const Exam& exam) const override {
    const std::size_t rows = exam.queries.rows();
    const std::vector<std::uint32_t> columns = exam.subset.members();
    Eigen::MatrixXd values(rows, kept_.size());
    double* to = values.data();
    for (const std::uint32_t place : kept_) {
      to = std::copy_n(exam.queries.values(columns[place]), rows, to);
    }
    return values;
  }

  void save(Arrays& arrays) const override { arrays["selected"] = array_of(kept_); }

 private:
  std::vector<std::uint32_t> kept_;
};

std::unique_ptr<Reducer> load_kept_columns(const Arrays& arrays, std::size_t columns) {
  auto kept = read_array<std::uint32_t>(arrays, "selected", any_size, 0, last_of(columns));
  if (kept.empty() || kept.size() > columns) refuse_array("selected");
  return std::make_unique<KeptColumns>(std::move(kept));
}

/// Judges subsets of the lesson's subset on a sample of its rows, and remembers the best.
class Judge {
 public:
  explicit Judge(Lesson& lesson)
      : rows_(some_below(lesson.training.rows(), 512, derive(lesson.options.seed, "judged"))),
        points_(lesson.sample()->points.part(rows_, lesson.subset.members())),
        labels_(picked(lesson.sample()->labels, rows_)),
        blocks_(picked(lesson.blocks(), rows_)),
        distances_(points_, points_,
                   40 * sizeof(std::uint32_t) * rows_.size() * padded(rows_.size())),
        around_(labels_, lesson.training.classes(), 1) {}

  /// Of equally good subsets, the smaller is the better, and then the earlier.
  std::size_t operator()(const Bitset& subset) {
    std::size_t right = 0;
    distances_.for_each_panel(subset, [&](std::size_t first, const std::uint32_t* distances) {
      around_.find_elsewhere(distances, blocks_, std::span(blocks_).subspan(first));
      for (std::size_t point = 0; point < std::min(panel, rows_.size() - first); ++point) {
        const auto counts = around_.counts(point, 0);
        right += std::ranges::max_element(counts) - counts.begin() == labels_[first + point];
      }
    });
    if (best_.size() == 0 || right > most_ || (right == most_ && subset.count() < best_.count())) {
      best_ = subset;
      most_ = right;
    }
    return right;
  }

  const Bitset& best() const { return best_; }

 private:
  std::vector<std::uint32_t> rows_;
  Points points_;
  std::vector<std::uint8_t> labels_;
  std::vector<std::uint32_t> blocks_;
  Distances distances_;
  Neighbourhood around_;
  Bitset best_;
  std::size_t most_ = 0;
};

std::unique_ptr<Reducer> fit_exhaustive(Lesson& lesson) {
  Judge judge(lesson);
  Bitset subset(lesson.subset.count());
  // In the order of a Gray code, so that each differs from the last in one column.
  for (std::size_t number = 1; number < std::size_t{1} << subset.size(); ++number) {
    subset.flip(std::countr_zero(number));
    judge(subset);
  }
  return std::make_unique<KeptColumns>(judge.best().members());
}

/// Twenty generations of twenty, with the rates of WEKA's GeneticSearch. Parents win a tournament
/// of two, and the best subset so far always lives on.
std::unique_ptr<Reducer> fit_genetic(Lesson& lesson) {
  constexpr std::size_t population = 20;
  const std::size_t columns = lesson.subset.count();
  Random random(derive(lesson.options.seed, "genetic"));
  Judge judge(lesson);
  std::vector<Bitset> subsets(population, Bitset(columns));
  for (Bitset& subset : subsets) {
    const double rate = random.uniform();
    for (std::size_t column = 0; column < columns; ++column) {
      if (random.uniform() < rate) subset.set(column);
    }
  }
  std::array<std::size_t, population> fitness{};
  const auto parent = [&]() -> const Bitset& {
    const std::size_t a = random.below(population);
    const std::size_t b = random.below(population);
    return subsets[fitness[a] >= fitness[b] ? a : b];
  };
  for (int generation = 1;; ++generation) {
    for (std::size_t i = 0; i < population; ++i) {
      if (subsets[i].count() == 0) subsets[i].set(random.below(columns));
      fitness[i] = judge(subsets[i]);
    }
    if (generation == 20) return std::make_unique<KeptColumns>(judge.best().members());

    std::vector<Bitset> children{judge.best()};
    while (children.size() < population) {
      Bitset& child = children.emplace_back(parent());
      if (random.uniform() < 0.6) {
        const auto other = parent().words();
        const std::size_t cut = random.below(columns);
        const std::uint64_t before = (std::uint64_t{1} << (cut % 64)) - 1;
        std::copy_n(other.begin(), cut / 64, child.words().begin());
        child.words()[cut / 64] = (other[cut / 64] & before) | (child.words()[cut / 64] & ~before);
      }
      for (std::size_t flip = 0; flip <= columns / 30; ++flip) child.flip(random.below(columns));
    }
    subsets = std::move(children);
  }
}

}  // namespace

Reduction genetic_reduction() { return {"genetic", fit_genetic, load_kept_columns}; }

Reduction exhaustive_reduction() {
  return {"exhaustive", fit_exhaustive, load_kept_columns, {.columns = 12}, {.columns = 6}};
}

}  // namespace modalfront::learn
