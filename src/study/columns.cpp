#include "modalfront/study/columns.hpp"

#include <algorithm>
#include <set>

namespace modalfront::study {

std::string full_name(const data::Column& column) { return column.group + '/' + column.name; }

Bitset columns_of(const data::Dataset& outline, const std::vector<std::string>& groups) {
  Bitset columns(outline.columns.size());
  for (const data::Group& group : outline.groups) {
    if (std::ranges::count(groups, group.name) == 0) continue;
    for (const std::uint32_t column : group.columns) columns.set(column);
  }
  return columns;
}

Bitset usable_columns(const data::Dataset& outline, const Study& study) {
  const Bitset targets = columns_of(outline, study.targets);
  const Bitset without = columns_of(outline, study.without);
  Bitset usable = always_columns(outline, study);
  for (std::size_t column = 0; column < usable.size(); ++column) {
    if ((scores_groups(study) || targets.test(column)) && !without.test(column)) usable.set(column);
  }
  return usable;
}

Bitset always_columns(const data::Dataset& outline, const Study& study) {
  const std::set<std::string> names(study.always.begin(), study.always.end());
  Bitset columns(outline.columns.size());
  for (std::size_t column = 0; !names.empty() && column < columns.size(); ++column) {
    if (names.contains(full_name(outline.columns[column]))) columns.set(column);
  }
  return columns;
}

}  // namespace modalfront::study
