// calibrate FIRST COUNT SHUFFLES: the permutation test on that many generated data sets, through
// the program's own folds, splits, runner and analysis. Prints: data set, group, error, p.
//
// A data set has about 180 tracks in three classes, by artists with 1 to 12 tracks in one class. In
// odd-numbered sets the tested class has the most prolific artists. Each group has 8 columns.
#include <fmt/format.h>

#include <cmath>

#include "modalfront/data/folds.hpp"
#include "modalfront/study/runner.hpp"
#include "report/analysis.hpp"

using namespace modalfront;

namespace {

constexpr std::uint32_t width = 8;

struct Planted {
  std::string name;
  double alike;  ///< The correlation between tracks of one artist.
  double shift;  ///< Of the tested class, in standard deviations, in half of the columns.
};

double normal(Random& random) {
  double sum = -6;
  for (int i = 0; i < 12; ++i) sum += random.uniform();
  return sum;
}

data::Dataset make_items(Random& random, bool uneven) {
  data::Dataset made;
  std::uint32_t artist = 0;
  for (const char* name : {"tested", "second", "third"}) {
    data::Class& of_class = made.classes.emplace_back(data::Class{name, "", {}});
    const double most = uneven && made.classes.size() > 1 ? 4 : 12;
    for (; of_class.items.size() < 60; ++artist) {
      const double luck = random.uniform();
      for (int tracks = 1 + static_cast<int>(most * luck * luck * luck); tracks > 0; --tracks) {
        of_class.items.push_back(static_cast<std::uint32_t>(made.ids.size()));
        made.ids.push_back(fmt::to_string(made.ids.size()));
        made.blocks.push_back(artist);
      }
    }
  }
  return made;
}

void add_group(data::Dataset& made, const Planted& planted, Random& random) {
  data::Group& group = made.groups.emplace_back(data::Group{planted.name, "", {}});
  for (std::uint32_t i = 0; i < width; ++i) {
    const auto column = static_cast<std::uint32_t>(made.columns.size());
    group.columns.push_back(column);
    made.columns.push_back({planted.name, fmt::to_string(i)});
    double style = 0;
    for (std::uint32_t item = 0; item < made.ids.size(); ++item) {
      if (item == 0 || made.blocks[item] != made.blocks[item - 1]) style = normal(random);
      const bool shifted = i < width / 2 && item < made.classes[0].items.size();
      made.values(item, column) = std::sqrt(planted.alike) * style +
                                  std::sqrt(1 - planted.alike) * normal(random) +
                                  (shifted ? planted.shift : 0);
    }
  }
}

void test_groups(std::uint64_t number, std::uint32_t shuffles, const std::vector<Planted>& groups,
                 std::size_t tested) {
  const Seed seed = derive(number, groups[0].name);
  Random random(seed);
  data::Dataset made = make_items(random, number % 2 == 1);
  made.values.resize(std::ssize(made.ids), width * std::ssize(groups));
  for (const Planted& planted : groups) add_group(made, planted, random);
  made.fold_count = 3;
  made.folds = data::make_folds(made, made.fold_count, seed);

  study::Plan plan;
  study::Experiment& experiment = plan.design.experiment;
  experiment.seed = seed;
  experiment.search.permutations = shuffles;
  experiment.studies.push_back({"study", study::StudyKind::importance, {}, {}, {"tested"}});
  for (std::size_t g = 0; g < tested; ++g) experiment.studies[0].targets.push_back(groups[g].name);
  for (std::uint32_t split = 1; split <= made.fold_count; ++split) {
    plan.design.splits.push_back(
        {"tested", split, data::make_split(made, made.classes[0], split, seed)});
  }
  plan.values.swap(made.values);
  plan.design.outline = std::move(made);

  study::Results results{plan.design, {}};
  study::Runner runner(plan);
  for (const study::Task& task : study::list_tasks(plan.design)) {
    if (task.kind == study::TaskKind::permutation) results.results.push_back(*runner.run(task));
  }
  for (const report::InformationTest& test : report::test_information(results)) {
    fmt::print("{} {} {} {}\n", number, test.group, test.error, test.p);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    fmt::print(stderr, "usage: calibrate FIRST COUNT SHUFFLES\n");
    return 2;
  }
  const std::uint64_t first = std::stoull(argv[1]);
  const auto shuffles = static_cast<std::uint32_t>(std::stoul(argv[3]));
  for (std::uint64_t number = first; number < first + std::stoull(argv[2]); ++number) {
    test_groups(number, shuffles,
                {{"informative_only", 0.3, 1}, {"noise", 0, 0}, {"noise_alike", 0.9, 0}}, 3);
    test_groups(number, shuffles, {{"informative_beside_another", 0.3, 1}, {"another", 0.3, 2}}, 1);
  }
}
