// A multilayer perceptron: one layer of rectified units and a softmax, trained by Adam.
#include <cmath>
#include <numeric>

#include "learn/arithmetic.hpp"
#include "learn/catalogue.hpp"

namespace modalfront::learn {
namespace {

constexpr std::size_t hidden_units = 3 * panel;
constexpr std::size_t batch_rows = 2 * panel;

/// Matrices are row-major. The input has a last column of ones, and the last hidden unit is always
/// 1, so the biases are among the weights.
struct Perceptron : Fitted {
  std::size_t inputs() const { return scales.size() + 1; }
  std::size_t outputs() const { return padded(classes); }

  void forward(const float* input, std::size_t rows, float* hidden, float* output) const {
    const Dense& dense = best_dense();
    dense.multiply({input, inputs(), 1, first_layer.data(), hidden, rows, inputs(), hidden_units});
    for (float& unit : std::span(hidden, rows * hidden_units)) unit = std::max(unit, 0.0F);
    for (std::size_t row = 1; row <= rows; ++row) hidden[row * hidden_units - 1] = 1;
    dense.multiply(
        {hidden, hidden_units, 1, second_layer.data(), output, rows, hidden_units, outputs()});
  }

  Votes vote(Exam& exam) const override {
    const std::size_t rows = exam.queries.rows();
    const Points points = exam.points(scales);
    const std::vector<std::uint32_t> columns = numbers_below(scales.size());
    std::vector<float> input(batch_rows * inputs(), 1);
    std::vector<float> hidden(batch_rows * hidden_units);
    std::vector<float> output(batch_rows * outputs());
    std::vector<double> logs(rows * classes);
    for (std::size_t first = 0; first < rows; first += batch_rows) {
      const std::size_t count = std::min(batch_rows, rows - first);
      points.write(first, count, columns, input.data(), inputs(), 1);
      forward(input.data(), count, hidden.data(), output.data());
      for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t label = 0; label < classes; ++label) {
          logs[label * rows + first + row] = output[row * outputs() + label];
        }
      }
    }
    return votes_by_log_weight(logs, classes);
  }

  void save(Arrays& arrays) const override {
    save_scales(scales, "", arrays);
    arrays["first_layer"] = array_of(first_layer);
    arrays["second_layer"] = array_of(second_layer);
  }

  Scales scales;
  std::size_t classes = 0;
  std::vector<float> first_layer;   ///< [input][hidden unit]
  std::vector<float> second_layer;  ///< [hidden unit][output]
};

/// What Adam keeps for one layer.
struct Moments {
  explicit Moments(std::size_t size) : gradients(size), means(size), squares(size) {}

  void step(std::span<float> weights, float rate) {
    best_dense().adam({weights, gradients.data(), means.data(), squares.data(), rate});
  }

  std::vector<float> gradients;
  std::vector<float> means;
  std::vector<float> squares;
};

class Backpropagation {
 public:
  explicit Backpropagation(Perceptron& net)
      : net_(net),
        first_(net.first_layer.size()),
        second_(net.second_layer.size()),
        hidden_(batch_rows * hidden_units),
        output_(batch_rows * net.outputs()),
        turned_(net.classes * hidden_units),
        blame_(hidden_.size()) {}

  /// Learns from one batch, and returns the sum of its cross-entropies before that.
  double step(const float* input, std::span<const std::uint8_t> labels) {
    const std::size_t rows = labels.size();
    const std::size_t outputs = net_.outputs();
    net_.forward(input, rows, hidden_.data(), output_.data());
    const double loss = blame_outputs(labels);
    for (std::size_t unit = 0; unit < hidden_units; ++unit) {
      for (std::size_t label = 0; label < net_.classes; ++label) {
        turned_[label * hidden_units + unit] = net_.second_layer[unit * outputs + label];
      }
    }
    dense_.multiply({output_.data(), outputs, 1, turned_.data(), blame_.data(), rows, net_.classes,
                     hidden_units});
    std::ranges::transform(blame_, hidden_, blame_.begin(),
                           [](float blame, float unit) { return unit > 0 ? blame : 0; });
    dense_.multiply({hidden_.data(), 1, hidden_units, output_.data(), second_.gradients.data(),
                     hidden_units, rows, outputs});
    dense_.multiply({input, 1, net_.inputs(), blame_.data(), first_.gradients.data(), net_.inputs(),
                     rows, hidden_units});

    mean_decay_ *= 0.9;
    square_decay_ *= 0.999;
    const auto rate = static_cast<float>(0.002 * std::sqrt(1 - square_decay_) / (1 - mean_decay_));
    first_.step(net_.first_layer, rate);
    second_.step(net_.second_layer, rate);
    return loss;
  }

 private:
  /// Replaces the outputs by the mean loss's gradients.
  double blame_outputs(std::span<const std::uint8_t> labels) {
    const std::size_t outputs = net_.outputs();
    for (std::size_t row = 0; row < labels.size(); ++row) {
      const std::span own(&output_[row * outputs], net_.classes);
      const float most = std::ranges::max(own);
      for (float& each : own) each -= most;
      std::fill_n(own.end(), outputs - net_.classes, least_exponent);
    }
    dense_.exponentiate(std::span(output_).first(labels.size() * outputs));
    std::array<float, batch_rows> chances{};
    const float share = 1 / static_cast<float>(labels.size());
    for (std::size_t row = 0; row < labels.size(); ++row) {
      const std::span own(&output_[row * outputs], net_.classes);
      const float inverse = 1 / std::accumulate(own.begin(), own.end(), 0.0F);
      chances[row] = own[labels[row]] * inverse;
      for (float& each : own) each *= inverse * share;
      own[labels[row]] -= share;
    }
    const std::span logs = std::span(chances).first(labels.size());
    dense_.take_logs(logs);
    return -std::accumulate(logs.begin(), logs.end(), 0.0);
  }

  const Dense& dense_ = best_dense();
  Perceptron& net_;
  Moments first_;
  Moments second_;
  double mean_decay_ = 1;
  double square_decay_ = 1;
  std::vector<float> hidden_;
  std::vector<float> output_;
  std::vector<float> turned_;  ///< The second layer, transposed.
  std::vector<float> blame_;   ///< The gradients at the hidden units.
};

/// Small, so that little of their noise is left among many columns when learning stops.
std::vector<float> first_weights(std::size_t size, std::size_t units, Random& random) {
  const double bound = std::sqrt(1 / static_cast<double>(units));
  std::vector<float> weights(size);
  for (float& weight : weights) weight = static_cast<float>((2 * random.uniform() - 1) * bound);
  return weights;
}

std::unique_ptr<Fitted> fit_mlp(Lesson& lesson) {
  const Sample& sample = *lesson.sample();
  const std::size_t rows = sample.labels.size();
  Random random(derive(lesson.options.seed, "mlp"));
  auto net = std::make_unique<Perceptron>();
  net->scales = scales_of(sample.scales, lesson.subset);
  net->classes = lesson.training.classes();
  const std::size_t inputs = net->inputs();
  net->first_layer = first_weights(inputs * hidden_units, inputs + hidden_units, random);
  net->second_layer =
      first_weights(hidden_units * net->outputs(), hidden_units + net->classes, random);

  std::vector<float> all(rows * inputs, 1);
  sample.points.write(0, rows, lesson.subset.members(), all.data(), inputs, 1);
  std::vector<std::uint32_t> order = numbers_below(rows);
  std::vector<float> input(batch_rows * inputs);
  std::vector<std::uint8_t> labels;
  Backpropagation trainer(*net);
  const std::size_t batches = (rows + batch_rows - 1) / batch_rows;
  // Until the rows are nearly learned, or five passes have not lowered the loss by a hundredth.
  double least = infinity;
  for (int pass = 0, stale = 0; pass < 200 && stale < 5 && least > 0.1; ++pass) {
    random.shuffle(order);
    double loss = 0;
    for (std::size_t batch = 0; batch < batches; ++batch) {
      labels.clear();
      for (std::size_t i = batch; i < rows; i += batches) {
        std::copy_n(&all[order[i] * inputs], inputs, &input[labels.size() * inputs]);
        labels.push_back(sample.labels[order[i]]);
      }
      loss += trainer.step(input.data(), labels) / static_cast<double>(rows);
    }
    stale = loss < 0.99 * least ? 0 : stale + 1;
    if (stale == 0) least = loss;
  }
  return net;
}

std::unique_ptr<Fitted> load_mlp(const Arrays& arrays, std::size_t columns, std::size_t classes) {
  auto net = std::make_unique<Perceptron>();
  net->scales = load_scales(arrays, "", columns);
  net->classes = classes;
  net->first_layer = read_array<float>(arrays, "first_layer", net->inputs() * hidden_units,
                                       -most_weight, most_weight);
  net->second_layer = read_array<float>(arrays, "second_layer", hidden_units * net->outputs(),
                                        -most_weight, most_weight);
  return net;
}

}  // namespace

Classifier mlp_classifier() { return {"mlp", fit_mlp, load_mlp, {.columns = 100'000}}; }

}  // namespace modalfront::learn
