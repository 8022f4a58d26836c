#pragma once

#include <vector>

namespace modalfront::learn {

/// The eigenvectors with the largest eigenvalues, the largest first.
struct Leading {
  std::vector<double> values;
  std::vector<float> vectors;  ///< As [coordinate][vector], with rows padded to whole panels.
};

/// The fewest, but at least one, whose eigenvalues add up to `share` of all. The matrix is
/// symmetric and positive semi-definite, with rows padded by zeros to whole panels. O(size³).
///
/// Householder's reduction, then implicit QL steps (Golub and Van Loan, section 8.3). Eigen's
/// solver gives other bits with other vector widths and versions.
Leading leading_eigenvectors(std::vector<float> matrix, std::size_t size, double share);

}  // namespace modalfront::learn
