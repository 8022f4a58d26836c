// The classifiers' arithmetic, against the C library and plain loops.
#include "learn/arithmetic.hpp"
#include "learn/distances.hpp"
#include "learn/eigenvectors.hpp"
#include "learn/problems.hpp"
#include "support/catch.hpp"

using namespace problems;

TEST_CASE("exponentials and logarithms are the C library's, to their stated digits") {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const double exponent = -50 * random.uniform();
    const double number = std::exp(exponent);
    REQUIRE(std::abs(learn::exp_of(exponent) / number - 1) < 1e-13);
    REQUIRE(std::abs(learn::log_of(number) - exponent) < 1e-13);
    std::array rough{static_cast<float>(exponent)};
    learn::best_dense().exponentiate(rough);
    REQUIRE(std::abs(rough[0] / number - 1) < 1e-5);
    learn::best_dense().take_logs(rough);
    REQUIRE(std::abs(rough[0] - exponent) < 2e-5);
  }
}

TEST_CASE("distances are exact, even between the furthest points and a part at a time") {
  Random random(2);
  for (const auto& [rows, columns] : {std::pair{5, 16}, {33, 256}, {9, 4096}, {3100, 3}}) {
    learn::Points points(rows, columns);
    for (int column = 0; column < columns; ++column) {
      std::int16_t* steps = points.column(column);
      for (int row = 0; row < rows; ++row) {
        steps[row] =
            static_cast<std::int16_t>(random.below(2 * learn::most_steps) - learn::most_steps);
      }
      steps[0] = learn::most_steps;
      steps[1] = -learn::most_steps;
    }
    const int shift = learn::shift_for(columns);
    const auto coarse = [&, count = columns](std::size_t a, std::size_t b) {
      std::int64_t sum = 0;
      for (int column = 0; column < count; ++column) {
        const std::int64_t difference = ((points.column(column)[a] + (1 << shift) / 2) >> shift) -
                                        ((points.column(column)[b] + (1 << shift) / 2) >> shift);
        sum += difference * difference;
      }
      return sum;
    };
    std::size_t exact = 0;
    learn::Distances(points, points, 0)
        .for_each_panel(every_column(columns), [&](std::size_t first, const std::uint32_t* found) {
          for (std::size_t at = 0; at < points.rows() * learn::panel; ++at) {
            const std::size_t point = first + at % learn::panel;
            exact += point < points.rows() && found[at] == coarse(at / learn::panel, point);
          }
        });
    REQUIRE(exact == points.rows() * points.rows());
  }
}

TEST_CASE("leading eigenvectors are orthonormal, and hold just enough of the trace") {
  Random random(3);
  for (const auto& [size, rank] :
       {std::pair{1, 1}, {2, 2}, {7, 1}, {33, 50}, {100, 30}, {64, 64}}) {
    CAPTURE(size, rank);
    Eigen::MatrixXd factor(size, rank);
    for (double& each : factor.reshaped()) each = random.uniform() - 0.4;
    if (size > 10) factor.row(5).setZero();
    const Eigen::MatrixXd matrix = factor.lazyProduct(factor.transpose());
    std::vector<float> rows(size * learn::padded(size));
    for (int i = 0; i < size * size; ++i) {
      rows[i / size * learn::padded(size) + i % size] = static_cast<float>(matrix(i));
    }
    const learn::Leading leading = learn::leading_eigenvectors(rows, size, 0.95);
    const auto count = static_cast<int>(leading.values.size());
    Eigen::MatrixXd vectors(size, count);
    for (int i = 0; i < size * count; ++i) {
      vectors(i) = leading.vectors[i % size * learn::padded(count) + i / size];
    }
    const Eigen::Map<const Eigen::VectorXd> values(leading.values.data(), count);
    CHECK(vectors.transpose().lazyProduct(vectors).isIdentity(1e-4));
    CHECK(matrix.lazyProduct(vectors).isApprox(vectors * values.asDiagonal(), 1e-4));
    CHECK(std::ranges::is_sorted(leading.values, std::greater()));
    CHECK(values.sum() >= 0.95 * matrix.trace());
    CHECK(values.head(count - 1).sum() < 0.95 * matrix.trace());
  }
}
