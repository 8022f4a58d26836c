// The sections of an experiment file. Each reader throws InputError.
#pragma once

#include <string>
#include <vector>

#include "modalfront/data/dataset.hpp"
#include "modalfront/data/spec.hpp"
#include "modalfront/study/experiment.hpp"
#include "study/config.hpp"

namespace modalfront::study {

data::Spec read_data_section(const config::Node& node);

/// All but `data`. The studies' names of groups and classes are not yet checked.
Experiment read_experiment(const config::Node& root);

/// Checks the studies against the data set, and lists each one's targets and classes.
void resolve_studies(const config::Node& root, const data::Dataset& dataset, Experiment& experiment,
                     std::vector<std::string>& notes);

/// The resolved experiment as YAML.
std::string write_experiment(const config::Node& root, const Experiment& experiment);

}  // namespace modalfront::study
