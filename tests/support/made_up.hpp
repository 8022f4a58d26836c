// A design and results that are generated, not computed, for testing what stores and schedules
// them.
#pragma once

#include <filesystem>
#include <string>

#include "modalfront/study/design.hpp"

namespace modalfront::made_up {

/// Two classes, three splits and two groups: 12 runs for each repetition, 12 null runs and 12
/// permutation tasks. The names are awkward on purpose.
inline study::Design design(std::uint32_t repetitions = 2, std::uint32_t columns = 70) {
  study::Design made;
  made.experiment.seed = ~Seed{0};
  made.experiment.search = {50, 2500, repetitions, 1.5, 1, 4};
  made.experiment.studies = {
      {"main", study::StudyKind::redundancy, {"b/part"}, {"a", "b"}, {"Forró", "x/y $(z)"}}};
  made.text = "seed: 1\n";
  made.settings = {{"data.groups.a", "1f"}, {"search.generations", "2500"}};
  made.generated = true;
  made.notes = {"The data is made up.", ""};

  data::Dataset& outline = made.outline;
  outline.ids = {"one", "two", "three", "four", "five", "six"};
  outline.blocks = {0, 0, 1, 2, 3, 3};
  outline.folds = {0, 0, 1, 1, 2, 2};
  outline.fold_count = 3;
  outline.groups = {{"a", "", {}}, {"b", "", {}}, {"b/part", "b", {1}}};
  for (std::uint32_t column = 0; column < columns; ++column) {
    outline.columns.push_back({outline.groups[column % 2].name, "c" + std::to_string(column)});
    outline.groups[column % 2].columns.push_back(column);
  }
  outline.classes = {{"Forró", "", {0, 2, 4}}, {"x/y $(z)", "Forró", {1, 3, 5}}};
  for (const data::Class& target : outline.classes) {
    for (std::uint32_t split = 1; split <= 3; ++split) {
      made.splits.push_back(
          {target.name, split, {{{0, 1}, {1, 0}}, {{2, 3}, {0, 1}}, {{4, 5}, {1, 0}}}});
    }
  }
  return made;
}

/// A function of the task alone. Half of a subset's columns are on, so it cannot be compressed.
inline study::Result result(const study::Task& task, std::size_t columns = 70,
                            std::size_t points = 3) {
  Random random(derive(static_cast<Seed>(task.kind), task.study, task.class_name, task.split,
                       task.group, task.repetition));
  const auto below = [&](std::size_t end) { return static_cast<std::uint32_t>(random.below(end)); };
  const auto confusion = [&] { return Confusion{40, 90, below(41), below(91)}; };
  study::Result made{task, 2550, random.uniform(), {}, {}, {}};
  if (task.kind == study::TaskKind::permutation) {
    for (int i = 0; i < 5; ++i) made.permutations.push_back(confusion());
    return made;
  }
  const bool real = task.kind == study::TaskKind::run;
  while (made.front.size() < points) {
    Bitset subset(real ? columns : 0);
    for (std::uint64_t& word : subset.words()) word = random.next();
    if (real && columns % 64 != 0) subset.words().back() >>= 64 - columns % 64;
    made.front.push_back({subset, 20 + below(20), below(20), confusion(), confusion()});
  }
  for (std::uint32_t step = 0; real && step < 26; ++step) {
    made.trace.push_back({50 + 100 * step, static_cast<float>(random.uniform()), 0.25F});
  }
  return made;
}

/// An empty folder that goes with this object.
class Folder {
 public:
  Folder() : path_((std::filesystem::temp_directory_path() / "modalfront-XXXXXX").string()) {
    if (::mkdtemp(path_.data()) == nullptr) throw std::runtime_error("no temporary folder");
  }
  Folder(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  std::filesystem::path operator/(const char* name) const { return path_ + "/" + name; }
  std::ptrdiff_t files() const {
    return std::distance(std::filesystem::directory_iterator(path_), {});
  }

 private:
  std::string path_;
};

}  // namespace modalfront::made_up
