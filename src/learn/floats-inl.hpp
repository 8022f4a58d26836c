// The loops over floats. Part of dense.cpp. The compiler vectorises the plain ones, which the
// language lets it do only in ways that change no bit.

std::array<double, 2> moments(std::span<const double> values, double low, double high) {
  // As many running sums, whatever the vectors' width.
  constexpr std::size_t ways = 8;
  constexpr hn::CappedTag<double, ways> wide;
  constexpr std::size_t width = hn::MaxLanes(wide);
  hn::Vec<decltype(wide)> sums[2][ways / width];
  for (auto& some : sums) {
    for (auto& each : some) each = hn::Zero(wide);
  }
  const auto inverse = hn::Set(wide, 1 / (high - low));
  const auto add = [&](const double* from) HWY_ATTR {
    for (std::size_t i = 0; i < ways / width; ++i) {
      const auto half = hn::Mul(hn::LoadU(wide, from + i * width), hn::Set(wide, 0.5));
      const auto within = hn::Min(hn::Max(half, hn::Set(wide, low)), hn::Set(wide, high));
      const auto part = hn::Mul(hn::Sub(within, hn::Set(wide, low)), inverse);
      sums[0][i] = hn::Add(sums[0][i], part);
      sums[1][i] = hn::Add(sums[1][i], hn::Mul(part, part));
    }
  };
  std::size_t first = 0;
  for (; first + ways <= values.size(); first += ways) add(&values[first]);
  double rest[ways];
  std::ranges::fill(rest, -std::numeric_limits<double>::infinity());
  std::ranges::copy(values.subspan(first), rest);
  add(rest);

  std::array<double, 2> totals{};
  for (std::size_t power = 0; power < 2; ++power) {
    for (std::size_t i = 0; i < ways / width; ++i)
      hn::StoreU(sums[power][i], wide, rest + i * width);
    for (const double each : rest) totals[power] += each;
  }
  return totals;
}

void to_steps(std::span<const double> values, double half_centre, double factor, int most,
              std::int16_t* HWY_RESTRICT steps) {
  const double top = 2 * most;
  for (const double value : values) {
    const double above = (value / 2 - half_centre) * factor + (most + 0.5);
    const double positive = above > 0 ? above : 0;
    *steps++ = static_cast<std::int16_t>(static_cast<int>(positive < top ? positive : top) - most);
  }
}

void take_squares(std::span<double> sums, const std::int16_t* HWY_RESTRICT steps, float mean,
                  float factor, float base) {
  for (double& sum : sums) {
    const float offset = static_cast<float>(*steps++) - mean;
    sum -= offset * offset * factor + base;
  }
}

/// For `count` rows, at most a band, and two vectors of columns. Goes on from `out` unless `first`
/// is 0.
HWY_INLINE void multiply_band(const ProductJob& job, std::size_t row, std::size_t column,
                              std::size_t first, std::size_t end) {
  const std::size_t count = HWY_MIN(band, job.rows - row);
  const float* left[band];
  float* out[band];
  hn::Vec<decltype(real)> sums[band][2];
  for (std::size_t r = 0; r < band; ++r) {
    // Rows past the end repeat the last.
    left[r] = job.left + (row + HWY_MIN(r, count - 1)) * job.row_stride;
    out[r] = job.out + (row + HWY_MIN(r, count - 1)) * job.width + column;
    for (std::size_t i = 0; i < 2; ++i) {
      sums[r][i] = first == 0 ? hn::Zero(real) : hn::LoadU(real, out[r] + i * lanes);
    }
  }
  const float* right = job.right + first * job.width + column;
  const std::size_t step = job.inner_stride;
  for (std::size_t at = first * step; at < end * step; at += step, right += job.width) {
    const hn::Vec<decltype(real)> some[2] = {hn::LoadU(real, right),
                                             hn::LoadU(real, right + lanes)};
    for (std::size_t r = 0; r < band; ++r) {
      const auto one = hn::Set(real, left[r][at]);
      for (std::size_t i = 0; i < 2; ++i) sums[r][i] = hn::Add(sums[r][i], hn::Mul(one, some[i]));
    }
  }
  for (std::size_t r = 0; r < band; ++r) {
    for (std::size_t i = 0; i < 2; ++i) hn::StoreU(sums[r][i], real, out[r] + i * lanes);
  }
}

void multiply(const ProductJob& job) {
  // Blocks that stay in the caches. Each sum still takes its terms in order.
  constexpr std::size_t depth = 128;
  constexpr std::size_t height = 256;
  for (std::size_t top = 0; top < job.rows; top += height) {
    for (std::size_t first = 0; first < job.inner; first += depth) {
      for (std::size_t column = 0; column < job.width; column += 2 * lanes) {
        for (std::size_t row = top; row < HWY_MIN(top + height, job.rows); row += band) {
          multiply_band(job, row, column, first, HWY_MIN(first + depth, job.inner));
        }
      }
    }
  }
}

void add_scaled(std::span<float> to, const float* HWY_RESTRICT from, float factor) {
  for (float& each : to) each += factor * *from++;
}

void add_rows(float* sums, const float* values, std::span<const std::uint32_t> rows,
              const float* weights) {
  hn::Vec<decltype(real)> held[panel / lanes];
  for (auto& each : held) each = hn::Zero(real);
  for (const std::uint32_t row : rows) {
    const auto weight = hn::Set(real, *weights++);
    for (std::size_t i = 0; i < panel / lanes; ++i) {
      held[i] =
          hn::Add(held[i], hn::Mul(weight, hn::LoadU(real, values + row * panel + i * lanes)));
    }
  }
  for (std::size_t i = 0; i < panel / lanes; ++i) hn::StoreU(held[i], real, sums + i * lanes);
}

void convolve(float* out, std::span<const float> masses, const float* shape, float factor) {
  for (std::size_t first = 0; first < 2 * panel; first += 4 * lanes) {
    hn::Vec<decltype(real)> held[4];
    for (auto& each : held) each = hn::Zero(real);
    for (std::size_t j = 0; j < masses.size(); ++j) {
      const auto mass = hn::Set(real, masses[j]);
      for (std::size_t i = 0; i < 4; ++i) {
        held[i] = hn::Add(held[i], hn::Mul(mass, hn::LoadU(real, shape - j + first + i * lanes)));
      }
    }
    for (std::size_t i = 0; i < 4; ++i) {
      hn::StoreU(hn::Mul(held[i], hn::Set(real, factor)), real, out + first + i * lanes);
    }
  }
}

void rotate(std::span<float> a, float* HWY_RESTRICT b, float cosine, float sine) {
  for (float& each : a) {
    const float other = *b;
    *b++ = sine * each + cosine * other;
    each = cosine * each - sine * other;
  }
}

void adam(const AdamJob& job) {
  const float* HWY_RESTRICT gradients = job.gradients;
  float* HWY_RESTRICT weights = job.weights.data();
  float* HWY_RESTRICT means = job.means;
  float* HWY_RESTRICT squares = job.squares;
  const float rate = job.rate;
  for (std::size_t i = 0, size = job.weights.size(); i < size; ++i) {
    // The averages of a gradient that stays 0 would decay into slow, denormal numbers.
    const float gradient = gradients[i] + 1e-14F;
    means[i] = 0.9F * means[i] + 0.1F * gradient;
    squares[i] = 0.999F * squares[i] + 0.001F * (gradient * gradient);
    weights[i] -= rate * means[i] / (std::sqrt(squares[i]) + 1e-8F);
  }
}

constexpr float ln2 = std::numbers::ln2_v<float>;

void exponentiate(std::span<float> numbers) {
  for (float& number : numbers) {
    const float exponent = number > least_exponent ? number : least_exponent;
    const auto twos = static_cast<std::int32_t>(exponent * std::numbers::log2e_v<float> - 0.5F);
    const float rest = exponent - static_cast<float>(twos) * ln2;
    float sum = 1.0F / 720;
    for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
      sum = sum * rest + term;
    }
    number = sum * std::bit_cast<float>((twos + 127) << 23);
  }
}

void take_logs(std::span<float> numbers) {
  for (float& number : numbers) {
    const auto bits = std::bit_cast<std::int32_t>(number);
    const float mantissa =
        std::bit_cast<float>((bits & 0x7fffff) | (126 << 23)) * std::numbers::sqrt2_v<float>;
    const float ratio = (mantissa - 1) / (mantissa + 1);
    const float square = ratio * ratio;
    number = 2 * ratio * (1 + square * (1.0F / 3 + square * (0.2F + square * (1.0F / 7)))) +
             (static_cast<float>(bits >> 23) - 126.5F) * ln2;
  }
}
