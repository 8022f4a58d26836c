#include <map>

#include "data/catalogue.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using namespace modalfront::data;

namespace {

double chi_square(const Dataset& dataset) {
  double sum = 0;
  const auto add = [&](const Class& stratum) {
    for (const double count : count_by_fold(dataset, stratum)) {
      sum += count * count / static_cast<double>(stratum.items.size());
    }
  };
  Class all{"", "", std::vector<std::uint32_t>(dataset.ids.size())};
  std::iota(all.items.begin(), all.items.end(), 0);
  add(all);
  sum /= 8 * dataset.fold_count;  // The folds' sizes count for less than the classes.
  for (const Class& each : dataset.classes) add(each);
  return sum;
}

std::uint32_t spread(const Dataset& dataset, const Class& each) {
  const auto [least, most] = std::ranges::minmax(count_by_fold(dataset, each));
  return most - least;
}

}  // namespace

TEST_CASE("no artist is in two folds, even one who spans classes") {
  for (Seed seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Dataset dataset;
    for (const char* name : {"a", "b", "c"})
      add_class(dataset, name, "", singles(20 + random.below(80)));
    const std::size_t artists = 3 + random.below(60);
    for (std::uint32_t& block : dataset.blocks) block = random.below(1 + random.below(artists));
    fold(dataset, 3 + random.below(4), seed);
    std::map<std::uint32_t, std::uint32_t> fold_of;
    for (std::size_t item = 0; item < dataset.ids.size(); ++item) {
      REQUIRE(dataset.folds[item] < dataset.fold_count);
      REQUIRE(fold_of.try_emplace(dataset.blocks[item], dataset.folds[item]).first->second ==
              dataset.folds[item]);
    }
  }
}

TEST_CASE("without blocks, a class's folds differ by one item at most") {
  for (Seed seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Dataset dataset;
    for (const char* name : {"a", "b", "c", "d"})
      add_class(dataset, name, "", singles(1 + random.below(300)));
    fold(dataset, 3 + random.below(8), seed);
    for (const Class& each : dataset.classes) REQUIRE(spread(dataset, each) <= 1);
  }
}

TEST_CASE("a few large blocks are shared out nearly as well as by trying every way") {
  for (Seed seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Dataset dataset;
    for (const char* name : {"a", "b"}) {
      std::vector<std::uint32_t> sizes(4);
      for (std::uint32_t& size : sizes) size = 1 + random.below(12);
      add_class(dataset, name, "", sizes);
    }
    fold(dataset, 3, seed);
    const double ours = chi_square(dataset);
    double best = ours;
    for (std::uint32_t way = 0; way < 2187; ++way) {  // The last block stays in fold 0.
      for (std::size_t item = 0; item < dataset.ids.size(); ++item) {
        std::uint32_t digits = way;
        for (std::uint32_t block = 0; block < dataset.blocks[item]; ++block) digits /= 3;
        dataset.folds[item] = digits % 3;
      }
      best = std::min(best, chi_square(dataset));
    }
    REQUIRE(ours <= best * 1.005);
  }
}

TEST_CASE("blocks that greedy placing leaves uneven are evened out") {
  Dataset dataset;
  add_class(dataset, "a", "", {50, 50, 40, 40, 30, 30, 30});
  add_class(dataset, "b", "", singles(30));
  fold(dataset);
  CHECK(count_by_fold(dataset, dataset.classes[0]) == std::vector{90U, 90U, 90U});
}

TEST_CASE("each of several labels is stratified") {
  Dataset dataset;
  add_class(dataset, "all", "", singles(600));
  dataset.classes.clear();
  Random random(5);
  for (std::size_t label = 0; label < 12; ++label) {
    Class& added = dataset.classes.emplace_back(Class{std::to_string(label), "", {}});
    for (std::uint32_t item = 0; item < 600; ++item) {
      if (random.below(2 + 4 * label) == 0) added.items.push_back(item);
    }
  }
  fold(dataset);
  CHECK(is_multi_label(dataset));
  for (const Class& each : dataset.classes) CHECK(spread(dataset, each) <= 2);
}

TEST_CASE("the seed, and only the seed, moves the folds") {
  Dataset dataset;
  add_class(dataset, "a", "", singles(40));
  CHECK(make_folds(dataset, 3, 1) == make_folds(dataset, 3, 1));
  CHECK(make_folds(dataset, 3, 1) != make_folds(dataset, 3, 2));
}

TEST_CASE("a class is skipped with fewer than three items in some fold") {
  Dataset dataset;
  add_class(dataset, "nine", "", singles(9));
  add_class(dataset, "eight", "", singles(8));
  add_class(dataset, "two artists", "", {20, 20});
  fold(dataset);
  CHECK(!reason_to_skip(dataset, named(dataset, "nine")));
  CHECK(reason_to_skip(dataset, named(dataset, "eight")));
  CHECK(reason_to_skip(dataset, named(dataset, "two artists")));
}
