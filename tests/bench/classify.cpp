// Our side of the classifier benchmark. Usage: bench_classify PROBLEM NAME...
//
// For each name it prints the seconds from raw values to predictions, what was chosen, and the
// predictions. peers/README.md describes a problem's files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "learn/points.hpp"
#include "modalfront/learn/classifier.hpp"
#include "problem_files.hpp"
#include "study/stopwatch.hpp"

int main(int argc, char** argv) {
  using namespace modalfront;
  if (argc < 3) return 2;
  const std::filesystem::path dir = argv[1];
  const auto labels = read_array<std::uint8_t>(dir / "train.labels");
  const auto train = read_array<double>(dir / "train.values");
  const auto test = read_array<double>(dir / "test.values");
  const auto columns = std::ssize(train) / std::ssize(labels);
  std::vector<std::uint32_t> blocks;
  if (exists(dir / "train.blocks")) blocks = read_array<std::uint32_t>(dir / "train.blocks");
  using Map = Eigen::Map<const Eigen::MatrixXd>;
  for (const char* name : std::span(argv + 2, argc - 2)) {
    const study::Stopwatch stopwatch;
    const learn::Training training(Map(train.data(), std::ssize(labels), columns), labels,
                                   std::ranges::max(labels) + 1, blocks);
    const learn::Queries queries(Map(test.data(), std::ssize(test) / columns, columns));
    learn::Voter voter(training, queries, {name});
    const learn::Votes& votes = voter.vote(learn::all_of(columns));
    std::vector<std::size_t> predicted(votes.rows);
    for (std::size_t row = 0; row < votes.rows; ++row) predicted[row] = votes.winner(row);
    fmt::print("{} {} {}\n", stopwatch.seconds(), voter.choice(), fmt::join(predicted, " "));
  }
}
