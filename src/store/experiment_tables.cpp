#include <array>
#include <cmath>
#include <limits>

#include "store/format.hpp"
#include "store/hdf5.hpp"

namespace modalfront::store {
namespace {

constexpr std::array<std::string_view, 4> study_lists{"without", "targets", "classes", "always"};
constexpr std::array study_members{&study::Study::without, &study::Study::targets,
                                   &study::Study::classes, &study::Study::always};

struct ExperimentRow {
  Seed seed = 0;
  study::SearchSettings search;
  double strength = 0;  ///< NaN if unset.
  study::ForestSettings forest;
  std::uint32_t folds = 0;
  std::uint8_t generated = 0;
  std::string text;

  void columns(auto column) {
    column("seed", seed);
    column("population", search.population);
    column("generations", search.generations);
    column("repetitions", search.repetitions);
    column("strength", strength);
    column("null_runs", search.null_runs);
    column("permutations", search.permutations);
    column("trees", forest.trees);
    column("folds", folds);
    column("generated", generated);
    column("text", text);
  }
};

struct StudyRow {
  std::string name, kind;

  void columns(auto column) {
    column("name", name);
    column("kind", kind);
  }
};

struct StudyListRow {
  std::string study, list, name;

  void columns(auto column) {
    column("study", study);
    column("list", list);
    column("name", name);
  }
};

struct SettingRow : study::Setting {
  void columns(auto column) {
    column("key", key);
    column("value", value);
  }
};

struct NoteRow {
  std::string text;

  void columns(auto column) { column("text", text); }
};

struct StudyOptionsRow {
  std::string study, classifier, measure, mutation;
  std::uint32_t folds = 0, repeats = 0;
  double tolerance = 0;

  void columns(auto column) {
    column("study", study);
    column("classifier", classifier);
    column("measure", measure);
    column("mutation", mutation);
    column("folds", folds);
    column("repeats", repeats);
    column("tolerance", tolerance);
  }
};

struct CostRow {
  std::string study;
  study::Cost cost;

  void columns(auto column) {
    column("study", study);
    column("group", cost.group);
    column("cost", cost.amount);
  }
};

void write_study_options(hid_t file, const std::vector<study::Study>& studies) {
  h5::write_table<StudyOptionsRow>(file, "study_options", [&](auto emit) {
    for (const study::Study& study : studies) {
      emit({study.name, study.classifier, std::string(study::name_of(study.measure)),
            std::string(name_of(study.mutation)), study.folds, study.repeats, study.tolerance});
    }
  });
  h5::write_table<CostRow>(file, "costs", [&](auto emit) {
    for (const study::Study& study : studies) {
      for (const study::Cost& cost : study.costs) emit({study.name, cost});
    }
  });
}

void read_study_options(hid_t file, std::vector<study::Study>& studies) {
  Cursor with_options(studies), with_costs(studies);
  h5::read_table<StudyOptionsRow>(file, "study_options", [&](const StudyOptionsRow& row) {
    study::Study& study = with_options[row.study];
    study.classifier = row.classifier;
    study.measure = named<Measure>(study::measure_names, row.measure);
    study.mutation = named<study::MutationKind>(study::mutation_names, row.mutation);
    study.folds = row.folds;
    study.repeats = row.repeats;
    study.tolerance = row.tolerance;
  });
  h5::read_table<CostRow>(
      file, "costs", [&](const CostRow& row) { with_costs[row.study].costs.push_back(row.cost); });
}

}  // namespace

void write_experiment(hid_t file, const study::Design& design) {
  const study::Experiment& experiment = design.experiment;
  h5::write_table<ExperimentRow>(file, "experiment", [&](auto emit) {
    emit({experiment.seed, experiment.search,
          experiment.search.strength.value_or(std::numeric_limits<double>::quiet_NaN()),
          experiment.forest, design.outline.fold_count, design.generated, design.text});
  });
  h5::write_table<StudyRow>(file, "studies", [&](auto emit) {
    for (const study::Study& study : experiment.studies) {
      emit({study.name, std::string(name_of(study.kind))});
    }
  });
  h5::write_table<StudyListRow>(file, "study_lists", [&](auto emit) {
    for (const study::Study& study : experiment.studies) {
      for (std::size_t list = 0; list < study_lists.size(); ++list) {
        for (const std::string& name : study.*study_members[list]) {
          emit({study.name, std::string(study_lists[list]), name});
        }
      }
    }
  });
  write_study_options(file, experiment.studies);
  h5::write_table<SettingRow>(file, "settings", [&](auto emit) {
    for (const study::Setting& setting : design.settings) emit({setting});
  });
  h5::write_table<NoteRow>(file, "notes", [&](auto emit) {
    for (const std::string& note : design.notes) emit({note});
  });
}

void read_experiment(hid_t file, study::Design& design) {
  study::Experiment& experiment = design.experiment;
  h5::read_table<ExperimentRow>(file, "experiment", [&](const ExperimentRow& row) {
    experiment = {row.seed, {}, row.search, row.forest};
    if (!std::isnan(row.strength)) experiment.search.strength = row.strength;
    design.outline.fold_count = row.folds;
    design.generated = row.generated != 0;
    design.text = row.text;
  });
  h5::read_table<StudyRow>(file, "studies", [&](const StudyRow& row) {
    study::Study& study = experiment.studies.emplace_back();
    study.name = row.name;
    study.kind = named<study::StudyKind>(study::study_kind_names, row.kind);
  });
  Cursor studies(experiment.studies);
  h5::read_table<StudyListRow>(file, "study_lists", [&](const StudyListRow& row) {
    const auto member = study_members[named<std::size_t>(study_lists, row.list)];
    (studies[row.study].*member).push_back(row.name);
  });
  if (format_of(file) >= 2) read_study_options(file, experiment.studies);
  h5::read_table<SettingRow>(file, "settings",
                             [&](const study::Setting& row) { design.settings.push_back(row); });
  h5::read_table<NoteRow>(file, "notes",
                          [&](const NoteRow& row) { design.notes.push_back(row.text); });
}

}  // namespace modalfront::store
