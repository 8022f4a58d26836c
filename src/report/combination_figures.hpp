// The figures of a combinations study, as SVG documents; empty if there is nothing to show.
#pragma once

#include <string>

#include "report/combinations.hpp"

namespace modalfront::report {

// One class against the rest.
std::string verdict_map(const CombinationsResult& result);
std::string shapley_map(const CombinationsResult& result);
std::string losses_figure(const CombinationsResult& result, const Judgement& judgement);
std::string pairs_map(const CombinationsResult& result, const Judgement& judgement);

// Among all classes. The first three are Figures 2 and 3, 4 and 5 of McKay and Fujinaga (2008).
std::string accuracy_figure(const CombinationsResult& result, const LevelResult& of_level);
std::string sizes_figure(const CombinationsResult& result);
std::string weighting_figure(const CombinationsResult& result, const LevelResult& of_level);
std::string confusion_map(const CombinationsResult& result, const LevelResult& of_level,
                          std::size_t set);

}  // namespace modalfront::report
