#include "learn/eigenvectors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/dense.hpp"
#include "learn/rows.hpp"

namespace modalfront::learn {
namespace {

double dot_of(const float* a, const float* b, std::size_t size) {
  double sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum += double{a[i]} * b[i];
  return sum;
}

struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> beside;  ///< Between each place and the next.
};

/// From the last row up. Row i is left holding, in its first i places, the u of the reflection
/// I - u uᵀ that cleared it.
Tridiagonal reflect_to_tridiagonal(std::vector<float>& matrix, std::size_t size) {
  const Dense& dense = best_dense();
  const std::size_t stride = padded(size);
  Tridiagonal result{std::vector<double>(size), std::vector<double>(size)};
  std::vector<float> image(stride);
  for (std::size_t i = size; i-- > 0;) {
    float* u = &matrix[i * stride];
    result.diagonal[i] = u[i];
    std::fill(u + i, u + stride, 0);
    const double length = std::sqrt(dot_of(u, u, i));
    // Such a row is as good as clear already.
    if (length < 1e-12) {
      std::fill_n(u, i, 0);
      continue;
    }
    const double last = result.beside[i - 1] = u[i - 1] < 0 ? length : -length;
    const double scale = 1 / std::sqrt(length * length - last * u[i - 1]);
    u[i - 1] = static_cast<float>(u[i - 1] - last);
    for (float& each : std::span(u, i)) each = static_cast<float>(each * scale);

    // Whole panels, whose places from i on are never read again.
    const std::span w = std::span(image).first(padded(i));
    std::ranges::fill(w, 0);
    for (std::size_t row = 0; row < i; ++row) dense.add_scaled(w, &matrix[row * stride], u[row]);
    std::ranges::fill(w.subspan(i), 0);
    dense.add_scaled(w, u, static_cast<float>(-dot_of(u, w.data(), i) / 2));
    for (std::size_t row = 0; row < i; ++row) {
      dense.add_scaled({&matrix[row * stride], w.size()}, w.data(), -u[row]);
      dense.add_scaled({&matrix[row * stride], w.size()}, u, -w[row]);
    }
  }
  return result;
}

/// Leaves the eigenvalues on the diagonal, and returns the eigenvectors as padded rows.
std::vector<float> diagonalise(Tridiagonal& matrix) {
  const Dense& dense = best_dense();
  auto& [d, e] = matrix;
  const std::size_t size = d.size();
  const std::size_t stride = padded(size);
  // Not quite zeros, which rotations would turn into slow, denormal numbers.
  std::vector<float> vectors(size * stride, 1e-15F);
  for (std::size_t i = 0; i < size; ++i) vectors[i * stride + i] = 1;
  const double negligible = 1e-8 * std::abs(std::ranges::max(d)) + 1e-20;
  for (std::size_t top = 0; top < size; ++top) {
    for (int step = 0; step < 60; ++step) {
      std::size_t bottom = top;
      while (bottom + 1 < size && std::abs(e[bottom]) > negligible) ++bottom;
      if (bottom == top) break;
      // Wilkinson's shift, then a bulge chased from the bottom to the top.
      const double half = (d[top + 1] - d[top]) / 2;
      const double root = std::copysign(std::sqrt(half * half + e[top] * e[top]), half);
      double pivot = d[bottom] - (d[top] - e[top] * e[top] / (half + root));
      double bulge = e[bottom - 1];
      for (std::size_t i = bottom; i-- > top;) {
        const double length = std::sqrt(pivot * pivot + bulge * bulge);
        const double c = length > 0 ? pivot / length : 1;
        const double s = length > 0 ? bulge / length : 0;
        if (i + 1 < bottom) e[i + 1] = length;
        const double gap = d[i] - d[i + 1];
        const double moved = s * (s * gap + 2 * c * e[i]);
        d[i] -= moved;
        d[i + 1] += moved;
        pivot = e[i] = c * s * gap + (c * c - s * s) * e[i];
        if (i > top) {
          bulge = s * e[i - 1];
          e[i - 1] *= c;
        }
        dense.rotate({&vectors[i * stride], stride}, &vectors[(i + 1) * stride],
                     static_cast<float>(c), static_cast<float>(s));
      }
    }
  }
  return vectors;
}

}  // namespace

Leading leading_eigenvectors(std::vector<float> matrix, std::size_t size, double share) {
  Tridiagonal reduced = reflect_to_tridiagonal(matrix, size);
  const std::vector<float> vectors = diagonalise(reduced);
  const std::vector<double>& values = reduced.diagonal;
  std::vector<std::uint32_t> order = numbers_below(size);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return values[i]; });

  Leading leading;
  double missing = share * std::accumulate(values.begin(), values.end(), 0.0);
  for (const std::uint32_t i : order) {
    leading.values.push_back(values[i]);
    missing -= values[i];
    if (missing <= 0) break;
  }
  const std::size_t stride = padded(size);
  const std::size_t width = padded(leading.values.size());
  leading.vectors.resize(size * width);
  for (std::size_t k = 0; k < leading.values.size(); ++k) {
    for (std::size_t i = 0; i < size; ++i) {
      leading.vectors[i * width + k] = vectors[order[k] * stride + i];
    }
  }

  const Dense& dense = best_dense();
  std::vector<float> along(width);
  for (std::size_t i = 1; i < size; ++i) {
    const float* u = &matrix[i * stride];
    dense.multiply({u, 0, 1, leading.vectors.data(), along.data(), 1, i, width});
    for (std::size_t row = 0; row < i; ++row) {
      dense.add_scaled({&leading.vectors[row * width], width}, along.data(), -u[row]);
    }
  }
  return leading;
}

}  // namespace modalfront::learn
