// Puts the stats module's tests within reach of scipy. Each line of input is a function's name and
// its numbers, with a bar between two samples; each line of output is the result.
#include <fmt/ranges.h>

#include <iostream>
#include <sstream>

#include "modalfront/stats/adjust.hpp"
#include "modalfront/stats/ranks.hpp"
#include "modalfront/stats/wilcoxon.hpp"

int main() {
  using namespace modalfront::stats;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string name;
    words >> name;
    std::vector<std::vector<double>> samples(1);
    for (std::string word; words >> word;) {
      if (word == "|") {
        samples.emplace_back();
      } else {
        samples.back().push_back(std::stod(word));
      }
    }
    if (name == "holm") {
      fmt::print("{}\n", fmt::join(holm(samples[0]), " "));
    } else if (name == "benjamini_hochberg") {
      fmt::print("{}\n", fmt::join(benjamini_hochberg(samples[0]), " "));
    } else if (name == "kendall_tau") {
      fmt::print("{}\n", kendall_tau(samples[0], samples.at(1)));
    } else {
      const Tails tails =
          name == "rank_sum" ? rank_sum(samples[0], samples.at(1)) : signed_rank(samples[0]);
      fmt::print("{} {}\n", tails.less, tails.greater);
    }
  }
}
