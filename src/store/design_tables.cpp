#include <array>

#include "store/format.hpp"
#include "store/hdf5.hpp"

namespace modalfront::store {
namespace {

constexpr std::array<std::string_view, 3> roles{"train", "validation", "test"};
constexpr std::array role_samples{&data::Split::train, &data::Split::validation,
                                  &data::Split::test};

struct ItemRow {
  std::string id;
  std::uint32_t block = 0, fold = 0;

  void columns(auto column) {
    column("id", id);
    column("block", block);
    column("fold", fold);
  }
};

struct ColumnRow : data::Column {
  void columns(auto column) {
    column("group", group);
    column("name", name);
  }
};

/// A group or a class.
struct NodeRow {
  std::string name, parent;

  void columns(auto column) {
    column("name", name);
    column("parent", parent);
  }
};

struct GroupColumnRow {
  std::string group;
  std::uint32_t member = 0;

  void columns(auto column) {
    column("group", group);
    column("column", member);
  }
};

struct ClassItemRow {
  std::string class_name;
  std::uint32_t item = 0;

  void columns(auto column) {
    column("class", class_name);
    column("item", item);
  }
};

struct SplitRow {
  std::string class_name;
  std::uint32_t split = 0, item = 0;
  std::string role;
  std::uint8_t positive = 0;

  void columns(auto column) {
    column("class", class_name);
    column("split", split);
    column("item", item);
    column("role", role);
    column("positive", positive);
  }
};

std::uint32_t row_below(std::size_t rows, std::uint32_t row) {
  if (row >= rows) throw std::invalid_argument("a table refers to a row that does not exist");
  return row;
}

void write_outline(hid_t file, const data::Dataset& outline) {
  h5::write_table<ItemRow>(file, "items", [&](auto emit) {
    for (std::size_t i = 0; i < outline.ids.size(); ++i) {
      emit({outline.ids[i], outline.blocks.at(i), outline.folds.at(i) + 1});
    }
  });
  h5::write_table<ColumnRow>(file, "columns", [&](auto emit) {
    for (const data::Column& column : outline.columns) emit({column});
  });
  h5::write_table<NodeRow>(file, "groups", [&](auto emit) {
    for (const data::Group& group : outline.groups) emit({group.name, group.parent});
  });
  h5::write_table<GroupColumnRow>(file, "group_columns", [&](auto emit) {
    for (const data::Group& group : outline.groups) {
      for (const std::uint32_t column : group.columns) emit({group.name, column});
    }
  });
  h5::write_table<NodeRow>(file, "classes", [&](auto emit) {
    for (const data::Class& target : outline.classes) emit({target.name, target.parent});
  });
  h5::write_table<ClassItemRow>(file, "class_items", [&](auto emit) {
    for (const data::Class& target : outline.classes) {
      for (const std::uint32_t item : target.items) emit({target.name, item});
    }
  });
}

void read_outline(hid_t file, data::Dataset& outline) {
  h5::read_table<ItemRow>(file, "items", [&](const ItemRow& row) {
    outline.ids.push_back(row.id);
    outline.blocks.push_back(row.block);
    outline.folds.push_back(row_below(outline.fold_count, row.fold - 1));
  });
  h5::read_table<ColumnRow>(file, "columns",
                            [&](const data::Column& row) { outline.columns.push_back(row); });
  h5::read_table<NodeRow>(file, "groups", [&](const NodeRow& row) {
    outline.groups.push_back({row.name, row.parent, {}});
  });
  Cursor groups(outline.groups);
  h5::read_table<GroupColumnRow>(file, "group_columns", [&](const GroupColumnRow& row) {
    groups[row.group].columns.push_back(row_below(outline.columns.size(), row.member));
  });
  h5::read_table<NodeRow>(file, "classes", [&](const NodeRow& row) {
    outline.classes.push_back({row.name, row.parent, {}});
  });
  Cursor classes(outline.classes);
  h5::read_table<ClassItemRow>(file, "class_items", [&](const ClassItemRow& row) {
    classes[row.class_name].items.push_back(row_below(outline.ids.size(), row.item));
  });
}

}  // namespace

void write_design(hid_t file, const study::Design& design) {
  write_experiment(file, design);
  write_outline(file, design.outline);
  write_cross_validations(file, design);
  h5::write_table<SplitRow>(file, "splits", [&](auto emit) {
    for (const study::ClassSplit& split : design.splits) {
      for (std::size_t role = 0; role < roles.size(); ++role) {
        const data::Sample& sample = split.split.*role_samples[role];
        for (std::size_t i = 0; i < sample.items.size(); ++i) {
          emit({split.class_name, split.number, sample.items[i], std::string(roles[role]),
                sample.positive[i]});
        }
      }
    }
  });
}

study::Design read_design(hid_t file) {
  study::Design design;
  read_experiment(file, design);
  read_outline(file, design.outline);
  read_cross_validations(file, design);
  auto& splits = design.splits;
  h5::read_table<SplitRow>(file, "splits", [&](const SplitRow& row) {
    if (splits.empty() || splits.back().number != row.split ||
        splits.back().class_name != row.class_name) {
      splits.push_back({row.class_name, row.split, {}});
    }
    data::Sample& sample = splits.back().split.*role_samples[named<std::size_t>(roles, row.role)];
    sample.items.push_back(row_below(design.outline.ids.size(), row.item));
    sample.positive.push_back(row.positive);
  });
  return design;
}

}  // namespace modalfront::store
