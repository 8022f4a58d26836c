#include "data/encode.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "data/keys.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/core/memory.hpp"
#include "modalfront/data/load.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

/// What one column of the data set is made of.
struct Recipe {
  Sheet* sheet = nullptr;
  Feature* feature = nullptr;
  double code = 0;                             ///< For an indicator, the value that it marks.
  std::optional<std::uint32_t> category = {};  ///< And that value's place in the column's heading.
};

bool varies(std::span<const double> values) {
  const auto first = std::ranges::find_if(values, [](double x) { return !std::isnan(x); });
  return std::any_of(first, values.end(), [&](double x) { return x < *first || x > *first; });
}

class GroupEncoder {
 public:
  GroupEncoder(std::span<Sheet> sheets, Dataset& dataset, std::vector<Recipe>& recipes,
               std::vector<std::string>& notes)
      : spec_(*sheets[0].group),
        sheets_(sheets),
        dataset_(dataset),
        recipes_(recipes),
        notes_(notes) {}

  void list_columns() {
    std::vector<double> values(dataset_.ids.size());
    std::vector<std::string> constant, nominal;
    std::size_t missing = 0, indicators = 0;
    for (Sheet& sheet : sheets_) {
      for (Feature& feature : sheet.features) {
        const std::string name = sheet.part->prefix + feature.column->name;
        gather(sheet, feature, values);
        if (!varies(values)) {
          constant.push_back(name);
          feature.column.reset();
          continue;
        }
        missing += std::ranges::count_if(values, [](double x) { return std::isnan(x); });
        if (feature.nominal) {
          nominal.push_back(name);
          indicators += add_indicators(name, {&sheet, &feature}, values);
        } else {
          add(name, {&sheet, &feature});
        }
      }
    }
    if (group_.columns.empty()) {
      throw InputError("{}: group {} has no column of numbers or categories that varies; remove it",
                       spec_.where, table::quote(spec_.name));
    }
    if (!constant.empty()) {
      note("dropped {}: {}", count_of(constant.size(), "constant column"),
           table::list_some(constant));
    }
    if (!nominal.empty()) {
      note("encoded {} as {} indicators: {}", count_of(nominal.size(), "nominal column"),
           indicators, table::list_some(nominal));
    }
    if (missing > 0) {
      note("{} will take the median of the training rows", count_of(missing, "missing value"));
    }
    dataset_.groups.push_back(group_);
  }

  void list_subgroups(const Files& files) {
    for (const Sheet& sheet : sheets_) indexes_.emplace_back(sheet.header);
    for (const SubgroupSpec& subgroup : spec_.subgroups) add_subgroup(subgroup);
    if (!spec_.subgroup_table) return;
    const table::Table pairs = files.read_pairs(*spec_.subgroup_table, "column and sub-group");
    std::vector<SubgroupSpec> listed;
    for (std::size_t row = 0; row < pairs.rows(); ++row) {
      const std::string name = table::composed(pairs.columns[1]->text(row));
      if (name.empty()) continue;
      require_utf8(name, pairs.where(row));
      auto found = std::ranges::find(listed, name, &SubgroupSpec::name);
      if (found == listed.end()) found = listed.insert(found, {name, {}});
      Pick& pick = found->columns.emplace_back();
      pick.from.name = pairs.columns[0]->text(row);
      pick.where = pairs.where(row);
    }
    for (const SubgroupSpec& subgroup : listed) add_subgroup(subgroup);
  }

 private:
  template <class... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) {
    notes_.push_back(spec_.name + ": " + fmt::format(format, std::forward<Args>(args)...) + '.');
  }

  void add(const std::string& name, Recipe recipe) {
    if (!names_.insert(name).second) {
      throw InputError("{}: group {} would have two columns named {}; give one part a `prefix`",
                       spec_.where, table::quote(spec_.name), table::quote(name));
    }
    if (recipes_.size() == max_columns) {
      throw InputError("{}: the groups have more than {} columns", spec_.where, max_columns);
    }
    group_.columns.push_back(static_cast<std::uint32_t>(recipes_.size()));
    dataset_.columns.push_back({spec_.name, name});
    recipes_.push_back(recipe);
  }

  std::size_t add_indicators(const std::string& name, Recipe recipe,
                             std::span<const double> codes) {
    std::map<std::string_view, double> present;
    for (const double code : codes) {
      if (std::isnan(code)) continue;
      present.emplace(recipe.feature->column->words[static_cast<std::size_t>(code) - 1], code);
    }
    std::vector<std::string>& known =
        recipe.sheet->schema.header[recipe.feature->position].categories;
    for (const auto& [word, code] : present) {
      require_utf8(word, recipe.sheet->rows.file());
      recipe.code = code;
      recipe.category = known.size();
      known.emplace_back(word);
      add(fmt::format("{}={}", name, word), recipe);
    }
    return present.size();
  }

  void add_subgroup(const SubgroupSpec& subgroup) {
    std::set<std::pair<const Sheet*, std::size_t>> picked;
    for (const Pick& pick : subgroup.columns) {
      bool found = false;
      for (const Sheet& sheet : sheets_) {
        for (const std::size_t position : match(indexes_[&sheet - sheets_.data()], pick)) {
          picked.emplace(&sheet, position);
          found = true;
        }
      }
      if (found) continue;
      throw InputError("{}: group {} has no column {}; the nearest is {}", pick.where,
                       table::quote(spec_.name),
                       pick.from.position != 0 || pick.to ? "there" : table::quote(pick.from.name),
                       table::quote(table::nearest(pick.from.name, sheets_[0].header)));
    }
    Group made{spec_.name + '/' + subgroup.name, spec_.name, {}};
    for (const std::uint32_t c : group_.columns) {
      if (picked.contains({recipes_[c].sheet, recipes_[c].feature->position})) {
        made.columns.push_back(c);
      }
    }
    if (made.columns.empty()) {
      note("left out the sub-group {}, none of whose columns is left", table::quote(subgroup.name));
    } else {
      dataset_.groups.push_back(std::move(made));
    }
  }

  const GroupSpec& spec_;
  std::span<Sheet> sheets_;
  Dataset& dataset_;
  std::vector<Recipe>& recipes_;
  std::vector<std::string>& notes_;
  std::vector<table::ColumnIndex> indexes_;  ///< By sheet.
  Group group_{spec_.name, "", {}};
  std::unordered_set<std::string> names_;
};

/// Parts that are read alike from the same files share a table.
std::uint32_t add_table(TableSchema table, Schema& schema) {
  const auto same = std::ranges::find_if(schema.tables, [&](const TableSchema& other) {
    return std::tie(other.files, other.options, other.id, other.aggregated) ==
           std::tie(table.files, table.options, table.id, table.aggregated);
  });
  const auto place = static_cast<std::uint32_t>(same - schema.tables.begin());
  if (same == schema.tables.end()) {
    schema.tables.push_back(std::move(table));
    return place;
  }
  for (std::size_t c = 0; c < table.header.size(); ++c) {
    Heading &from = table.header[c], &to = same->header.at(c);
    to.use = std::max(to.use, from.use);
    if (to.categories.empty()) to.categories = std::move(from.categories);
  }
  return place;
}

void record(std::span<Sheet> sheets, std::span<const Recipe> recipes, Schema& schema) {
  for (Sheet& sheet : sheets) {
    const auto part = static_cast<std::uint32_t>(sheet.part - sheet.group->parts.data());
    schema.inputs.push_back(
        {sheet.group->name, part + 1, add_table(std::move(sheet.schema), schema)});
  }
  for (const Recipe& recipe : recipes) {
    schema.columns.push_back({static_cast<std::uint32_t>(recipe.sheet - sheets.data()),
                              static_cast<std::uint32_t>(recipe.feature->position),
                              recipe.feature->statistic, recipe.category});
  }
}

}  // namespace

void encode(std::span<Sheet> sheets, const Files& files, Dataset& dataset, Schema& schema,
            std::vector<std::string>& notes) {
  std::vector<Recipe> recipes;
  for (std::span<Sheet> rest = sheets; !rest.empty();) {
    const std::size_t parts = rest[0].group->parts.size();
    GroupEncoder encoder(rest.first(parts), dataset, recipes, notes);
    encoder.list_columns();
    encoder.list_subgroups(files);
    rest = rest.subspan(parts);
  }
  record(sheets, recipes, schema);

  const std::size_t items = dataset.ids.size();
  const std::size_t columns_between_returns = 1 + (std::size_t{4} << 20U) / items;
  dataset.values.resize(std::ssize(dataset.ids), std::ssize(recipes));
  for (std::size_t c = 0; c < recipes.size(); ++c) {
    const auto [sheet, feature, code, category] = recipes[c];
    const std::span values(dataset.values.data() + c * items, items);
    gather(*sheet, *feature, values);
    if (feature->nominal) {
      for (double& x : values) x = std::isnan(x) ? x : x == code ? 1 : 0;
    }
    if (c + 1 == recipes.size() || recipes[c + 1].feature != feature) feature->column.reset();
    if ((c + 1) % columns_between_returns == 0) return_freed_memory();
  }
}

}  // namespace modalfront::data
