#include "helpers.hpp"
#include "modalfront/study/combinations.hpp"

namespace modalfront::store {
namespace {

/// The usual made-up design with a combinations study, whose second repeat has uneven folds: 24
/// combination tasks and 4 verdict tasks more.
study::Design design_with_sets() {
  study::Design design = made_up::design();
  design.outline.classes = {
      {"Forró", "", {0, 2, 4}}, {"x/y $(z)", "Forró", {0, 2}}, {"other", "", {1, 3, 5}}};
  study::Study sets{"sets", study::StudyKind::combinations, {}, {"a", "b"}, {"other"}, "auto"};
  sets.folds = sets.repeats = 2;
  sets.tolerance = 0.125;
  sets.costs = {{"a", 1.5}, {"b", 0}};
  design.experiment.studies.push_back(sets);
  design.cross_validations = {{"sets", 2, {{0, 0, 0, 1, 1, 1}, {1, 1, 0, 1, 1, 1}}}};
  return design;
}

study::Result made_up_for(const study::Design& design, const study::Task& task) {
  if (!predicts(task.kind)) return made_up::result(task);
  Random random(derive(0, task.class_name, task.split, task.group, task.repetition));
  study::Result made{task, 1, random.uniform(), {}, {}, {}};
  made.predictions.resize(task.kind == study::TaskKind::verdict ? 3 : 1);
  for (auto& [model, labels] : made.predictions) {
    model = random.below(2) == 0 ? "pca+svm" : "fusion";
    labels.resize(tested_items(design, task).size());
    for (std::uint8_t& label : labels) label = random.below(2);
  }
  return made;
}

/// Half of the tasks are in the file, and the rest only in the journal.
void write_killed_with_sets(const std::filesystem::path& path) {
  const study::Design design = design_with_sets();
  for (const std::size_t round : {0, 1}) {
    Writer writer(path, design);
    for (const std::size_t position : writer.ledger().missing()) {
      if (position % 2 == round) writer.add(made_up_for(design, writer.ledger().tasks()[position]));
    }
    if (round == 0) std::move(writer).finish();
  }
}

}  // namespace

TEST_CASE("predictions come back from the file and from the journal") {
  const made_up::Folder folder;
  write_killed_with_sets(folder / "sets.h5");
  REQUIRE(exists(folder / "sets.h5.journal"));
  const study::Results read = read_results(folder / "sets.h5");
  CHECK(encode(read.design) == encode(design_with_sets()));
  REQUIRE(read.results.size() == 48 + 24 + 4);
  for (const study::Result& result : read.results) {
    CHECK(encode(result) == encode(made_up_for(read.design, result.task)));
  }
}

TEST_CASE("predictions that do not fit the design are refused") {
  Ledger ledger(design_with_sets());
  const study::Result fitting = made_up_for(ledger.design(), ledger.tasks().back());
  std::vector<study::Result> wrong(3, fitting);
  wrong[0].predictions.pop_back();
  wrong[1].predictions[1].labels.push_back(0);
  wrong[2].predictions[2].labels[0] = 2;
  for (const study::Result& result : wrong)
    CHECK_THROWS_AS(ledger.add(result), std::invalid_argument);
  ledger.add(fitting);
  CHECK(ledger.done() == 1);
}

// How the fixtures of format 2 were made: `test_store "[fixture-2]"` in an empty folder.
TEST_CASE("write a generated store with predictions, killed and finished", "[.][fixture-2]") {
  write_killed_with_sets("format-2.h5");
  std::filesystem::copy_file("format-2.h5", "format-2-killed.h5");
  std::filesystem::copy_file("format-2.h5.journal", "format-2-killed.h5.journal");
  CHECK(Writer("format-2.h5", design_with_sets()).finish().done() == 76);
}

}  // namespace modalfront::store
