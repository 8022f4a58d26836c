// Our side of the classifier benchmark. Usage: bench_classify NAME PROBLEM...
//
// For each problem it prints the seconds from raw values to predictions, then the predictions.
// peers/README.md describes a problem's files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "learn/rows.hpp"
#include "modalfront/learn/classifier.hpp"
#include "problem_files.hpp"
#include "study/stopwatch.hpp"

namespace {

using namespace modalfront;

void classify(const char* name, const std::filesystem::path& dir) {
  const auto labels = read_array<std::uint8_t>(dir / "train.labels");
  const auto read_values = [&](const char* file, Eigen::Index rows) {
    const auto values = read_array<double>(dir / file);
    return Eigen::MatrixXd(Eigen::MatrixXd::Map(values.data(), rows, std::ssize(values) / rows));
  };
  Eigen::MatrixXd train = read_values("train.values", std::ssize(labels));
  Eigen::MatrixXd test =
      read_values("test.values", std::ssize(read_array<std::uint8_t>(dir / "test.labels")));

  const study::Stopwatch stopwatch;
  const learn::Training training(std::move(train), labels, std::ranges::max(labels) + 1);
  const learn::Queries queries(std::move(test));
  learn::Voter voter(training, queries, {name});
  const learn::Votes& votes = voter.vote(Bitset::full(training.columns()));
  std::vector<std::size_t> predicted(votes.rows);
  for (std::size_t row = 0; row < votes.rows; ++row) predicted[row] = votes.winner(row);
  fmt::print("{} {}\n", stopwatch.seconds(), fmt::join(predicted, " "));
  if (voter.choice() != name) fmt::print(stderr, "{} chose {}\n", name, voter.choice());
}

}  // namespace

int main(int argc, char** argv) {
  for (int i = 2; i < argc; ++i) classify(argv[1], argv[i]);
}
