// The principal components of the standardised columns that hold 95% of their variance.
#include <cmath>

#include "learn/catalogue.hpp"
#include "learn/eigenvectors.hpp"

namespace modalfront::learn {
namespace {

struct Components : Reducer {
  std::size_t width() const override { return count; }

  Eigen::MatrixXd apply(const Exam& exam) const override {
    const std::size_t rows = exam.queries.rows();
    const Points points = exam.points(scales);
    const std::vector<std::uint32_t> columns = numbers_below(scales.size());
    constexpr std::size_t most = 2 * panel;
    std::vector<float> input(columns.size() * most);
    std::vector<float> output(most * padded(count));
    Eigen::MatrixXd scores(rows, count);
    for (std::size_t first = 0; first < rows; first += most) {
      const std::size_t some = std::min(most, rows - first);
      points.write(first, some, columns, input.data(), 1, most);
      best_dense().multiply({input.data(), 1, most, loadings.data(), output.data(), some,
                             columns.size(), padded(count)});
      for (std::size_t k = 0; k < count; ++k) {
        double* to = scores.data() + k * rows + first;
        for (std::size_t row = 0; row < some; ++row) to[row] = output[row * padded(count) + k];
      }
    }
    return scores;
  }

  void save(Arrays& arrays) const override {
    save_scales(scales, "pca_", arrays);
    arrays["pca_components"] = array_of(count);
    arrays["pca_loadings"] = array_of(loadings);
  }

  Scales scales;
  std::size_t count = 0;
  std::vector<float> loadings;  ///< As [column][component], with rows padded to whole panels.
};

std::unique_ptr<Reducer> fit_pca(Lesson& lesson) {
  const Dense& dense = best_dense();
  const Sample& sample = *lesson.sample();
  const std::vector<std::uint32_t> columns = lesson.subset.members();
  const std::size_t rows = sample.labels.size();
  auto pca = std::make_unique<Components>();
  pca->scales = scales_of(sample.scales, lesson.subset);

  // The products among the rows have the same eigenvalues as those among the columns, so the
  // smaller side serves. `data` runs along it.
  const bool is_wide = rows < columns.size();
  const auto [size, other] = std::minmax({rows, columns.size()});
  const std::size_t stride = padded(size);
  std::vector<float> data(other * stride);
  sample.points.write(0, rows, columns, data.data(), is_wide ? 1 : stride, is_wide ? stride : 1);
  std::vector<float> products(size * stride);
  dense.multiply({data.data(), 1, stride, data.data(), products.data(), size, other, stride});
  Leading leading = leading_eigenvectors(std::move(products), size, 0.95);
  pca->count = leading.values.size();
  if (!is_wide) {
    pca->loadings = std::move(leading.vectors);
    return pca;
  }

  const std::size_t width = padded(pca->count);
  for (std::size_t k = 0; k < pca->count; ++k) {
    const auto inverse = static_cast<float>(1 / std::sqrt(std::max(leading.values[k], 1e-6)));
    for (std::size_t row = 0; row < rows; ++row) leading.vectors[row * width + k] *= inverse;
  }
  pca->loadings.resize(other * width);
  dense.multiply(
      {data.data(), stride, 1, leading.vectors.data(), pca->loadings.data(), other, rows, width});
  return pca;
}

std::unique_ptr<Reducer> load_pca(const Arrays& arrays, std::size_t columns) {
  auto pca = std::make_unique<Components>();
  pca->scales = load_scales(arrays, "pca_", columns);
  pca->count = read_count(arrays, "pca_components", 1, columns);
  pca->loadings = read_array<float>(arrays, "pca_loadings", columns * padded(pca->count),
                                    -most_weight, most_weight);
  return pca;
}

}  // namespace

Reduction pca_reduction() {
  return {"pca", fit_pca, load_pca, {.fewer = 4000}, {.fewer = 1000}, true};
}

}  // namespace modalfront::learn
