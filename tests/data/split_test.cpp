#include "modalfront/data/split.hpp"

#include <set>

#include "data/catalogue.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using namespace modalfront::data;

namespace {

std::size_t in_training(const Dataset& dataset, const Split& split, const std::string& name) {
  return std::ranges::count_if(split.train.items, [&](std::uint32_t item) {
    return std::ranges::binary_search(named(dataset, name).items, item);
  });
}

std::set<std::uint32_t> folds_of(const Dataset& dataset, const Sample& sample) {
  std::set<std::uint32_t> folds;
  for (const std::uint32_t item : sample.items) folds.insert(dataset.folds[item] + 1);
  return folds;
}

}  // namespace

TEST_CASE("LMD's shape trains on 105 + 105, the negatives 26 or 27 a genre") {
  Dataset dataset;
  for (const char* name : {"a", "b", "c", "d", "e"}) add_class(dataset, name, "", singles(315));
  fold(dataset);
  std::set<std::string> given_the_remainder;
  for (Seed seed = 0; seed < 30; ++seed) {
    const Split split = make_split(dataset, dataset.classes[0], 1, seed);
    REQUIRE(split.train.items.size() == 210);
    REQUIRE(in_training(dataset, split, "a") == 105);
    for (const char* name : {"b", "c", "d", "e"}) {
      const std::size_t count = in_training(dataset, split, name);
      REQUIRE((count == 26 || count == 27));
      if (count == 27) given_the_remainder.insert(name);
    }
    REQUIRE(split.validation.items.size() == 525);
    REQUIRE(split.test.items.size() == 525);
  }
  CHECK(given_the_remainder.size() == 4);
}

TEST_CASE("SLAC's shape trains a genre on 16 + 16 and a sub-genre on 8 + 8 + 8") {
  Dataset dataset;
  for (const std::string genre : {"a", "b", "c", "d", "e"}) {
    for (const char* style : {"1", "2"}) add_class(dataset, genre + style, genre, singles(24));
  }
  fold(dataset);
  const Split genre = make_split(dataset, named(dataset, "a"), 2, 1);
  CHECK(genre.train.items.size() == 32);
  for (const char* name : {"b", "c", "d", "e"}) CHECK(in_training(dataset, genre, name) == 4);

  const Split style = make_split(dataset, named(dataset, "a1"), 2, 1);
  CHECK(in_training(dataset, style, "a1") == 8);
  CHECK(in_training(dataset, style, "a2") == 8);
  for (const char* name : {"b1", "b2", "c1", "c2", "d1", "d2", "e1", "e2"}) {
    CHECK(in_training(dataset, style, name) == 1);
  }
}

TEST_CASE("splits rotate the folds, and k - 2 of them train") {
  Dataset dataset;
  for (const char* name : {"a", "b"}) add_class(dataset, name, "", singles(60));
  using Folds = std::set<std::uint32_t>;
  const auto roles = [&](std::uint32_t number) {
    const Split split = make_split(dataset, dataset.classes[0], number, 1);
    for (const Sample* sample : {&split.train, &split.validation, &split.test}) {
      REQUIRE(std::ranges::is_sorted(sample->items));
      for (std::size_t i = 0; i < sample->items.size(); ++i) {
        REQUIRE((sample->positive[i] == 1) == (sample->items[i] < 60));
      }
    }
    return std::vector{folds_of(dataset, split.train), folds_of(dataset, split.validation),
                       folds_of(dataset, split.test)};
  };
  fold(dataset);
  CHECK(roles(1) == std::vector<Folds>{{1}, {2}, {3}});
  CHECK(roles(2) == std::vector<Folds>{{2}, {3}, {1}});
  CHECK(roles(3) == std::vector<Folds>{{3}, {1}, {2}});
  fold(dataset, 5);
  CHECK(roles(4) == std::vector<Folds>{{4, 5, 1}, {2}, {3}});
}

TEST_CASE("a small class gives what it has, and positives are thinned if negatives are the fewer") {
  Dataset dataset;
  add_class(dataset, "large", "", singles(300));
  add_class(dataset, "middle", "", singles(60));
  add_class(dataset, "skipped", "", singles(6));
  fold(dataset);
  const Split middle = make_split(dataset, named(dataset, "middle"), 1, 1);
  CHECK(in_training(dataset, middle, "skipped") == 2);
  CHECK(in_training(dataset, middle, "large") == 18);
  const Split large = make_split(dataset, named(dataset, "large"), 1, 1);
  CHECK(in_training(dataset, large, "large") == 22);
  CHECK(large.train.items.size() == 44);
}

TEST_CASE("with several labels an item, negatives are drawn uniformly") {
  Dataset dataset;
  add_class(dataset, "target", "", singles(90));
  add_class(dataset, "common", "", singles(900));
  add_class(dataset, "rare", "", singles(90));
  dataset.classes.push_back({"extra", "", {0, 1, 100}});
  fold(dataset);
  std::size_t rare = 0;
  for (Seed seed = 0; seed < 100; ++seed) {
    const Split split = make_split(dataset, dataset.classes[0], 1, seed);
    REQUIRE(split.train.items.size() == 60);
    rare += in_training(dataset, split, "rare");
  }
  CHECK(static_cast<double>(rare) / 100 == Approx(30.0 / 11).margin(0.6));
}
