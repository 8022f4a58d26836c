// Nearest neighbours by Euclidean distance: "1nn", and "knn", which picks k and a weighting.
#include <cmath>

#include "learn/arithmetic.hpp"
#include "learn/catalogue.hpp"
#include "learn/neighbourhood.hpp"

namespace modalfront::learn {
namespace {

constexpr std::size_t most_neighbours = deepest - 1;

enum class Weighting : std::uint8_t {
  equal,
  inverse,  ///< 1 / distance.
  linear,   ///< Falls with the distance, to nothing at the eleventh neighbour.
};
constexpr std::array weightings{Weighting::equal, Weighting::inverse, Weighting::linear};

struct Poll {
  std::size_t k = 1;
  Weighting weighting = Weighting::equal;
};

/// Adds the weights of a point's neighbours at one place. Classes' sums are `stride` apart.
void add_place(const Neighbourhood& around, std::size_t point, std::size_t place,
               Weighting weighting, double* sums, std::size_t stride) {
  double weight = 1;
  if (weighting != Weighting::equal) {
    const double distance = std::sqrt(around.distance(point, place));
    const double edge = std::sqrt(around.distance(point, deepest - 1));
    weight = weighting == Weighting::inverse ? 1 / (distance + 0.001) : edge - distance + 0.001;
  }
  for (const std::uint32_t count : around.counts(point, place)) {
    *sums += weight * count;
    sums += stride;
  }
}

class Nearest : public Fitted {
 public:
  Nearest(std::shared_ptr<const Sample> sample, Bitset subset, std::size_t classes, Poll poll)
      : sample_(std::move(sample)), subset_(std::move(subset)), classes_(classes), poll_(poll) {}

  Votes vote(Exam& exam) const override {
    const std::size_t rows = exam.queries.rows();
    std::vector<double> weights(rows * classes_);
    Neighbourhood around(sample_->labels, classes_, poll_.k == 1 ? 1 : deepest);
    const Weighting weighting = poll_.k == 1 ? Weighting::equal : poll_.weighting;
    exam.distances(*sample_).for_each_panel(subset_, [&](std::size_t first, const auto* distances) {
      around.find(distances);
      for (std::size_t point = 0; point < std::min(panel, rows - first); ++point) {
        for (std::size_t place = 0; place < poll_.k; ++place) {
          add_place(around, point, place, weighting, &weights[first + point], rows);
        }
      }
    });
    return votes_by_weight(weights, classes_);
  }

  void save(Arrays& arrays) const override {
    save_sample(*sample_, numbers_below(sample_->labels.size()), subset_, arrays);
    arrays["neighbours"] = array_of(poll_.k);
    arrays["weighting"] = array_of(static_cast<std::size_t>(poll_.weighting));
  }

 private:
  std::shared_ptr<const Sample> sample_;
  Bitset subset_;
  std::size_t classes_;
  Poll poll_;
};

/// The poll that classifies most training rows rightly from the rows of other blocks.
Poll best_poll(Lesson& lesson) {
  constexpr std::size_t most_probes = 2048;
  const Sample& sample = *lesson.sample();
  const std::size_t classes = lesson.training.classes();
  const std::vector<std::uint32_t> blocks = lesson.blocks();
  const auto probes = some_below(blocks.size(), most_probes, derive(lesson.options.seed, "knn"));
  const std::vector<std::uint32_t> probe_blocks = picked(blocks, probes);

  std::array<std::size_t, most_neighbours * weightings.size()> right{};
  Neighbourhood around(sample.labels, classes, deepest);
  std::vector<double> sums(classes);
  const auto judge = [&](std::size_t first, const std::uint32_t* distances) {
    around.find_elsewhere(distances, blocks, std::span(probe_blocks).subspan(first));
    for (std::size_t point = 0; point < std::min(panel, probes.size() - first); ++point) {
      for (std::size_t w = 0; w < weightings.size(); ++w) {
        std::ranges::fill(sums, 0);
        for (std::size_t place = 0; place < most_neighbours; ++place) {
          add_place(around, point, place, weightings[w], sums.data(), 1);
          right[place * weightings.size() + w] +=
              std::ranges::max_element(sums) - sums.begin() == sample.labels[probes[first + point]];
        }
      }
    }
  };
  if (probes.size() == blocks.size()) {
    lesson.distances().for_each_panel(lesson.subset, judge);
  } else {
    const Points some = sample.points.part(probes, numbers_below(sample.scales.size()));
    Distances(sample.points, some, 0).for_each_panel(lesson.subset, judge);
  }
  const std::size_t best = std::ranges::max_element(right) - right.begin();
  return {best / weightings.size() + 1, weightings[best % weightings.size()]};
}

template <bool picks>
std::unique_ptr<Fitted> fit_nearest(Lesson& lesson) {
  return std::make_unique<Nearest>(lesson.sample(), lesson.subset, lesson.training.classes(),
                                   picks ? best_poll(lesson) : Poll{});
}

std::unique_ptr<Fitted> load_nearest(const Arrays& arrays, std::size_t columns,
                                     std::size_t classes) {
  const Poll poll{read_count(arrays, "neighbours", 1, most_neighbours),
                  weightings[read_count(arrays, "weighting", 0, weightings.size() - 1)]};
  auto sample = std::make_shared<const Sample>(load_sample(arrays, columns, classes));
  return std::make_unique<Nearest>(std::move(sample), Bitset::full(columns), classes, poll);
}

/// The time grows with training rows times queries.
constexpr Limits nearest_limits{.rows = 200'000};

}  // namespace

Classifier one_nn_classifier() { return {"1nn", fit_nearest<false>, load_nearest, nearest_limits}; }
Classifier knn_classifier() { return {"knn", fit_nearest<true>, load_nearest, nearest_limits}; }

}  // namespace modalfront::learn
