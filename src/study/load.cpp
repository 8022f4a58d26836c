#include "modalfront/study/load.hpp"

#include <algorithm>

#include "modalfront/data/load.hpp"
#include "study/sections.hpp"
#include "study/settings.hpp"

namespace modalfront::study {

Plan load_plan(const LoadOptions& options) {
  config::Node root = config::load(options.experiment);
  for (const std::string& assignment : options.overrides) config::override_key(root, assignment);

  Plan plan;
  Design& design = plan.design;
  Experiment& experiment = design.experiment = read_experiment(root);
  data::Spec spec = read_data_section(root.at("data"));
  spec.folder = options.data_dir.value_or(options.experiment.parent_path());
  if (const config::Node* generated = root.at("data").find("generated")) {
    design.generated = generated->flag();
  }

  data::Loaded loaded = data::load(spec, experiment.seed);
  data::Dataset& dataset = loaded.dataset;
  // The mark is in the tables too, so that it holds under any experiment file.
  design.generated =
      design.generated || std::ranges::all_of(dataset.ids, [](const std::string& id) {
        return id.starts_with("generated-");
      });
  resolve_studies(root, dataset, experiment, loaded.notes);
  for (const data::Class& each : dataset.classes) {
    const bool studied = std::ranges::any_of(experiment.studies, [&](const Study& study) {
      return is_search(study) && std::ranges::count(study.classes, each.name) > 0;
    });
    for (std::uint32_t number = 1; studied && number <= dataset.fold_count; ++number) {
      design.splits.push_back(
          {each.name, number, data::make_split(dataset, each, number, experiment.seed)});
    }
  }
  design.text = write_experiment(root, experiment);
  design.settings = list_settings(experiment, dataset);
  design.notes = std::move(loaded.notes);
  plan.values.swap(dataset.values);
  design.outline = std::move(dataset);
  return plan;
}

}  // namespace modalfront::study
