#pragma once

#include <string>
#include <vector>

#include "modalfront/data/survey.hpp"

namespace modalfront::study {

struct Draft {
  std::string text;     ///< An experiment file, with comments on what was guessed and left out.
  std::string problem;  ///< If not empty, what the user must still settle before it runs.
};

/// Drafts an experiment for these tables; paths stay as given. Throws InputError if a file cannot
/// be read, or none seems to have labels.
Draft draft_experiment(const std::vector<std::string>& files, const data::KnownKeys& known = {});

}  // namespace modalfront::study
