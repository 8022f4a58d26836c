// Support vector machines, one for each two classes, solved by libsvm.
//
// libsvm is handed its kernel ready made, so it takes no exponentials and draws no random numbers.
// Both kernels follow from d, a squared distance over the mean one among the training rows:
// exp(-2d) for "svm", and -d for "linear_svm". The latter differs from the mean product of
// standardised columns only by terms that depend on one row each, and those cancel in a machine
// with a bias.
#include <svm.h>

#include <cfloat>
#include <numeric>

#include "learn/arithmetic.hpp"
#include "learn/catalogue.hpp"
#include "learn/huge_pages.hpp"

namespace modalfront::learn {
namespace {

constexpr double svm_cost = 10;

struct SvmKernel {
  void apply(const std::uint32_t* distances, std::span<float> values) const {
    // Halves fit the signed integers that every processor converts quickly.
    const auto factor = static_cast<float>((linear ? -2 : -4) / mean_distance);
    std::transform(distances, distances + values.size(), values.begin(), [factor](auto distance) {
      return static_cast<float>(static_cast<std::int32_t>(distance / 2)) * factor;
    });
    if (!linear) best_dense().exponentiate(values);
  }

  bool linear;
  double mean_distance = 1;
};

double mean_of_distances(const std::uint32_t* distances, std::size_t rows) {
  std::uint64_t sum = 0;
  for (std::size_t first = 0; first < rows; first += panel) {
    std::array<std::uint64_t, panel> sums{};
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::uint64_t& each : sums) each += *distances++;
    }
    sum = std::accumulate(sums.begin(), sums.begin() + std::min(panel, rows - first), sum);
  }
  return static_cast<double>(sum) / static_cast<double>(rows * rows);
}

/// For two classes; a positive decision is for the second.
struct Machine {
  std::size_t first = 0;
  std::size_t second = 0;
  double bias = 0;
  std::vector<std::uint32_t> rows;  ///< The support vectors.
  std::vector<float> weights;
};

class Svm : public Fitted {
 public:
  Svm(bool linear, std::shared_ptr<const Sample> sample, Bitset subset, std::size_t classes)
      : kernel_{linear},
        sample_(std::move(sample)),
        subset_(std::move(subset)),
        classes_(classes),
        rows_of_(rows_by_class(sample_->labels, classes)) {
    for (std::size_t second = 0; second < classes; ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (rows_of_[first].empty() || rows_of_[second].empty()) continue;
        machines_.push_back({first, second, 0, {}, {}});
      }
    }
  }

  void train(const std::uint32_t* distances) {
    kernel_.mean_distance = std::max(mean_of_distances(distances, sample_->labels.size()), 1.0);
    std::vector<std::size_t> sizes(classes_);
    std::ranges::transform(rows_of_, sizes.begin(), std::ranges::size);
    std::ranges::sort(sizes, std::greater());
    const std::size_t most = sizes[0] + sizes[1];
    const std::unique_ptr<svm_node[]> nodes(new svm_node[most * (most + 2)]);
    prefer_huge_pages(nodes.get(), most * most * sizeof(svm_node));
    for (Machine& machine : machines_) train(machine, distances, nodes.get());
  }

  /// A class's score is its worst decision against another. So one that beats all others wins.
  Votes vote(Exam& exam) const override {
    const std::size_t rows = exam.queries.rows();
    std::vector<double> scores(rows * classes_, -infinity);
    for (std::size_t label = 0; label < classes_; ++label) {
      if (!rows_of_[label].empty()) std::fill_n(&scores[label * rows], rows, FLT_MAX);
    }
    std::vector<float> values(sample_->labels.size() * panel);
    const Dense& dense = best_dense();
    exam.distances(*sample_).for_each_panel(subset_, [&](std::size_t start, const auto* distances) {
      kernel_.apply(distances, values);
      for (const Machine& machine : machines_) {
        std::array<float, panel> sums{};
        dense.add_rows(sums.data(), values.data(), machine.rows, machine.weights.data());
        double* first = &scores[machine.first * rows + start];
        double* second = &scores[machine.second * rows + start];
        for (std::size_t point = 0; point < std::min(panel, rows - start); ++point) {
          first[point] = std::min(first[point], -(sums[point] + machine.bias));
          second[point] = std::min(second[point], sums[point] + machine.bias);
        }
      }
    });
    return votes_by_log_weight(scores, classes_);
  }

  void save(Arrays& arrays) const override {
    // The support vectors, and a row of each class so that its machines are not forgotten.
    Bitset kept(sample_->labels.size());
    for (const auto& rows : rows_of_) {
      if (!rows.empty()) kept.set(rows[0]);
    }
    for (const Machine& machine : machines_) {
      for (const std::uint32_t row : machine.rows) kept.set(row);
    }
    const std::vector<std::uint32_t> rows = kept.members();
    save_sample(*sample_, rows, subset_, arrays);
    arrays["mean_distance"] = {kernel_.mean_distance};
    auto& biases = arrays["biases"];
    auto& sizes = arrays["support_sizes"];
    auto& supports = arrays["support_rows"];
    auto& weights = arrays["support_weights"];
    for (const Machine& machine : machines_) {
      biases.push_back(machine.bias);
      sizes.push_back(static_cast<double>(machine.rows.size()));
      for (const std::uint32_t row : machine.rows) {
        supports.push_back(static_cast<double>(std::ranges::lower_bound(rows, row) - rows.begin()));
      }
      weights.insert(weights.end(), machine.weights.begin(), machine.weights.end());
    }
  }

  void load(const Arrays& arrays) {
    kernel_.mean_distance = read_array<double>(arrays, "mean_distance", 1, 1, UINT32_MAX)[0];
    const std::size_t count = machines_.size();
    const auto biases = read_array<double>(arrays, "biases", count, -most_weight, most_weight);
    const auto sizes = read_array<std::ptrdiff_t>(arrays, "support_sizes", count, 0, max_rows);
    const std::size_t all = std::reduce(sizes.begin(), sizes.end());
    const auto rows =
        read_array<std::uint32_t>(arrays, "support_rows", all, 0, last_of(sample_->labels.size()));
    const auto weights =
        read_array<float>(arrays, "support_weights", all, -most_weight, most_weight);
    std::ptrdiff_t at = 0;
    for (std::size_t i = 0; i < count; at += sizes[i++]) {
      machines_[i].bias = biases[i];
      machines_[i].rows.assign(rows.begin() + at, rows.begin() + at + sizes[i]);
      machines_[i].weights.assign(weights.begin() + at, weights.begin() + at + sizes[i]);
    }
  }

 private:
  void train(Machine& machine, const std::uint32_t* distances, svm_node* nodes) const {
    std::vector<std::uint32_t> rows = rows_of_[machine.second];
    std::vector<double> signs(rows.size(), 1);
    rows.insert(rows.end(), rows_of_[machine.first].begin(), rows_of_[machine.first].end());
    signs.resize(rows.size(), -1);
    const int count = static_cast<int>(rows.size());
    std::vector<std::size_t> starts(rows.size());
    std::ranges::transform(rows, starts.begin(), [all = sample_->labels.size()](std::size_t row) {
      return row / panel * panel * all + row % panel;
    });

    // Each row is its number, from 1, then its kernel values, then an end.
    std::vector<svm_node*> lines(rows.size());
    std::vector<std::uint32_t> gathered(rows.size());
    std::vector<float> values(rows.size());
    for (int i = 0; i < count; ++i) {
      const std::uint32_t* own = distances + rows[i] * panel;
      std::ranges::transform(starts, gathered.begin(), [own](std::size_t at) { return own[at]; });
      kernel_.apply(gathered.data(), values);
      lines[i] = nodes;
      *nodes++ = {0, i + 1.0};
      for (int j = 0; j < count; ++j) *nodes++ = {j + 1, values[j]};
      *nodes++ = {-1, 0};
    }

    svm_parameter settings{};
    settings.svm_type = C_SVC;
    settings.kernel_type = PRECOMPUTED;
    settings.cache_size = 400;  // In MB, and taken only as needed.
    // Ten times libsvm's usual tolerance saves a third of its steps, and costs no accuracy.
    settings.eps = 0.01;
    settings.C = svm_cost;
    settings.shrinking = 1;
    [[maybe_unused]] static const bool silent =
        (svm_set_print_string_function([](const char*) {}), true);
    const svm_problem problem{count, signs.data(), lines.data()};
    const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
    const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &settings));
    machine.bias = -model->rho[0];
    for (int i = 0; i < model->l; ++i) {
      machine.rows.push_back(rows[model->sv_indices[i] - 1]);
      machine.weights.push_back(static_cast<float>(model->sv_coef[0][i]));
    }
  }

  SvmKernel kernel_;
  std::shared_ptr<const Sample> sample_;
  Bitset subset_;
  std::size_t classes_;
  std::vector<std::vector<std::uint32_t>> rows_of_;  ///< Each class.
  std::vector<Machine> machines_;
};

template <bool linear>
std::unique_ptr<Fitted> fit_svm(Lesson& lesson) {
  auto svm =
      std::make_unique<Svm>(linear, lesson.sample(), lesson.subset, lesson.training.classes());
  svm->train(lesson.distances().whole(lesson.subset));
  return svm;
}

template <bool linear>
std::unique_ptr<Fitted> load_svm(const Arrays& arrays, std::size_t columns, std::size_t classes) {
  auto sample = std::make_shared<const Sample>(load_sample(arrays, columns, classes));
  auto svm = std::make_unique<Svm>(linear, std::move(sample), Bitset::full(columns), classes);
  svm->load(arrays);
  return svm;
}

/// The kernel's memory grows with the square of the rows, and sets their limit.
template <bool linear>
Classifier svm_named(std::string_view name) {
  return {name, fit_svm<linear>, load_svm<linear>, {.rows = 10'000}, 24};
}

}  // namespace

Classifier svm_classifier() { return svm_named<false>("svm"); }
Classifier linear_svm_classifier() { return svm_named<true>("linear_svm"); }

}  // namespace modalfront::learn
