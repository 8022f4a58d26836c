// What is chosen on the training rows: neighbours, columns and classifiers.
#include "learn/problems.hpp"
#include "modalfront/learn/classifier.hpp"
#include "support/catch.hpp"

using namespace problems;

namespace {

Eigen::MatrixXd uniform_values(int rows, int columns, Random& random) {
  Eigen::MatrixXd values(rows, columns);
  for (double& each : values.reshaped()) each = random.uniform();
  return values;
}

}  // namespace

TEST_CASE("neighbours that are equally near vote alike, whatever their order") {
  const learn::Training training(Eigen::MatrixXd{{0}, {0}, {0}, {0}, {1}}, {0, 1, 1, 1, 0}, 2);
  const learn::Queries queries(Eigen::MatrixXd{{0.1}, {0.9}});
  learn::Voter voter(training, queries, {"1nn"});
  const learn::Votes& votes = voter.vote(every_column(1));
  CHECK(votes.probability(0, 1) == 0.75);
  CHECK(votes.probability(1, 1) == 0);
}

TEST_CASE("selection finds two columns that matter only together") {
  Random random(1);
  const Eigen::MatrixXd values = uniform_values(300, 8, random);
  std::vector<std::uint8_t> labels(300);
  for (int row = 0; row < 300; ++row)
    labels[row] = (values(row, 2) < 0.5) != (values(row, 5) < 0.5);
  const learn::Training training(values, labels, 2);
  for (const char* name : {"exhaustive+1nn", "genetic+1nn"}) {
    CAPTURE(name);
    CHECK(learn::Model(training, every_column(8), {name}).arrays().at("selected") ==
          std::vector<double>{2, 5});
  }
}

TEST_CASE("choices respect blocks, and are not fooled by a column that tells them apart") {
  // Column 0 is a block's own number, and column 1 is right for four blocks in five.
  Eigen::MatrixXd values(400, 2);
  std::vector<std::uint8_t> labels(400);
  std::vector<std::uint32_t> blocks(400);
  for (int row = 0; row < 400; ++row) {
    const int block = row / 5;
    blocks[row] = 1000 * block;
    labels[row] = block % 2;
    values.row(row) << block, (block % 2) ^ (block % 5 == 0 ? 1 : 0);
  }
  const auto selected = [&](const learn::Training& training) {
    return learn::Model(training, every_column(2), {"exhaustive+1nn"}).arrays().at("selected");
  };
  const learn::Training blind(values, labels, 2);
  const learn::Training aware(values, labels, 2, blocks);
  CHECK(selected(blind) == std::vector<double>{0});
  CHECK(selected(aware) == std::vector<double>{1});

  // New blocks, between the old ones. Only what goes by column 1 gets them all right.
  Eigen::MatrixXd fresh(80, 2);
  for (int row = 0; row < 80; ++row) fresh.row(row) << row + 0.1, 1 - row % 2;
  const auto right = [&](const learn::Training& training) {
    const learn::Votes votes = learn::Model(training, every_column(2), {"auto"}).vote(fresh);
    int count = 0;
    for (int row = 0; row < 80; ++row) count += static_cast<int>(votes.winner(row)) == 1 - row % 2;
    return count;
  };
  CHECK(right(aware) == 80);
  CHECK(right(blind) < 70);
}

TEST_CASE("auto picks a tree for a threshold among noise, and none for a slanted plane") {
  Random random(3);
  const Eigen::MatrixXd values = uniform_values(300, 20, random);
  std::vector<std::uint8_t> boxed(300);
  std::vector<std::uint8_t> slanted(300);
  for (int row = 0; row < 300; ++row) {
    boxed[row] = values(row, 0) > 0.25 && values(row, 0) < 0.75;
    slanted[row] = values.row(row).sum() > 10;
  }
  const auto picks_trees = [&](const std::vector<std::uint8_t>& labels) {
    return learn::Model({values, labels, 2}, every_column(20), {"auto"}).arrays().contains("roots");
  };
  CHECK(picks_trees(boxed));
  CHECK_FALSE(picks_trees(slanted));
}
