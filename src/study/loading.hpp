#pragma once

#include <optional>

#include "modalfront/data/load.hpp"
#include "modalfront/study/load.hpp"
#include "study/config.hpp"

namespace modalfront::study {

/// An experiment file and its data, before its studies are checked against that.
struct Loading {
  config::Node root;
  Experiment experiment;
  data::Spec spec;
  data::Loaded loaded;
  bool generated = false;
};

/// A `seed` stands for the file's. Throws InputError.
Loading load_data(const LoadOptions& options, std::optional<Seed> seed = {});

}  // namespace modalfront::study
