#pragma once

#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// All that the results of tasks depend on; the data by its fingerprints.
std::vector<Setting> list_settings(const Experiment& experiment, const data::Dataset& dataset);

}  // namespace modalfront::study
