#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <string>
#include <vector>

namespace modalfront::data {

struct Column {
  std::string group;  ///< Never a sub-group.
  std::string name;   ///< Unique within the group.
};

/// A group, or a sub-group, whose name is then "group/sub-group".
struct Group {
  std::string name;
  std::string parent;                  ///< A sub-group's group; otherwise empty.
  std::vector<std::uint32_t> columns;  ///< Rising; never empty.
};

/// A class at either level. Names are unique over both levels.
struct Class {
  std::string name;
  std::string parent;                ///< Empty at the top level.
  std::vector<std::uint32_t> items;  ///< Rising.
};

/// Everything that is known about the items, joined and encoded.
struct Dataset {
  std::vector<std::string> ids;
  /// Items by columns. NaN is a missing value; infinities are ordinary values.
  Eigen::MatrixXd values;
  std::vector<Column> columns;
  std::vector<Group> groups;
  std::vector<Class> classes;
  /// Each item's block, numbered from 0. An item tied to no other has a block of its own.
  std::vector<std::uint32_t> blocks;
  /// Each item's fold, numbered from 0.
  std::vector<std::uint32_t> folds;
  std::uint32_t fold_count = 0;
};

}  // namespace modalfront::data
