#include "modalfront/study/load.hpp"

#include <algorithm>

#include "modalfront/data/load.hpp"
#include "modalfront/study/combinations.hpp"
#include "modalfront/study/searches.hpp"
#include "study/loading.hpp"
#include "study/sections.hpp"
#include "study/settings.hpp"

namespace modalfront::study {

Loading load_data(const LoadOptions& options, std::optional<Seed> seed) {
  Loading loading;
  auto& [root, experiment, spec, loaded, generated] = loading;
  root = config::load(options.experiment);
  for (const std::string& assignment : options.overrides) config::override_key(root, assignment);

  experiment = read_experiment(root);
  spec = read_data_section(root.at("data"));
  spec.folder = options.data_dir.value_or(options.experiment.parent_path());
  if (const config::Node* flag = root.at("data").find("generated")) generated = flag->flag();

  loaded = data::load(spec, seed.value_or(experiment.seed));
  // The mark is in the tables too, so that it holds under any experiment file.
  generated = generated || std::ranges::all_of(loaded.dataset.ids, [](const std::string& id) {
                return id.starts_with("generated-");
              });
  return loading;
}

Plan load_plan(const LoadOptions& options) {
  Loading loading = load_data(options);
  const config::Node& root = loading.root;
  data::Loaded& loaded = loading.loaded;
  data::Dataset& dataset = loaded.dataset;
  Plan plan;
  Design& design = plan.design;
  Experiment& experiment = design.experiment = loading.experiment;
  design.generated = loading.generated;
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
  plan_combinations(design, loading.spec.labels.fold.has_value());
  check_search_limits(design);
  return plan;
}

}  // namespace modalfront::study
