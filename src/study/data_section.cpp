#include <algorithm>
#include <charconv>

#include "modalfront/data/load.hpp"
#include "modalfront/table/read.hpp"
#include "study/sections.hpp"

namespace modalfront::study {
namespace {

using config::Node;

std::vector<std::string_view> with_source_keys(std::vector<std::string_view> keys) {
  keys.insert(keys.begin(), {"file", "id"});
  keys.insert(keys.end(), {"separator", "decimal", "header", "skip", "pad", "encoding", "missing",
                           "dataset", "definitions"});
  return keys;
}

std::vector<std::string_view> with_part_keys(std::vector<std::string_view> keys) {
  keys.insert(keys.begin(),
              {"columns", "except", "nominal", "allow", "aggregate", "join", "prefix"});
  return with_source_keys(std::move(keys));
}

table::ColumnRef read_column_ref(const Node& node) {
  if (node.kind != Node::Kind::scalar) node.must_be("a column's name or position");
  const std::string& text = node.scalar;
  std::int32_t position = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), position);
  if (node.quoted || error != std::errc() || stop != text.data() + text.size()) return {text};
  if (position == 0)
    node.fail("is 0, but positions count from 1; for a column named 0, write \"0\"");
  return {"", position};
}

std::optional<data::Key> read_key(const Node* node, bool lists = false) {
  if (node == nullptr) return std::nullopt;
  data::Key key;
  key.where = node->where;
  if (node->kind != Node::Kind::map) {
    key.column = read_column_ref(*node);
    return key;
  }
  std::vector<std::string_view> keys{"column", "pattern", "path"};
  if (lists) keys.emplace_back("separator");
  node->allow(keys);
  if (const Node* path = node->find("path")) {
    if (node->find("column") != nullptr || node->find("pattern") != nullptr) {
      path->fail("is a pattern for the file's path, and stands instead of `column` and `pattern`");
    }
    key.pattern = path->text();
  } else {
    key.column = read_column_ref(node->at("column"));
    if (const Node* pattern = node->find("pattern")) key.pattern = pattern->text();
  }
  if (const Node* separator = node->find("separator")) key.separator = separator->text();
  return key;
}

std::vector<data::Pick> read_picks(const Node* node) {
  std::vector<data::Pick> picks;
  if (node == nullptr) return picks;
  for (const Node& item : node->items()) {
    if (item.kind == Node::Kind::map) {
      item.allow({"from", "to"});
      picks.push_back(
          {read_column_ref(item.at("from")), read_column_ref(item.at("to")), item.where});
    } else {
      picks.push_back({read_column_ref(item), std::nullopt, item.where});
    }
  }
  return picks;
}

char read_separator(const Node& node) {
  const auto separator = table::separator_named(node.text());
  if (!separator) node.must_be("one character, 'tab' or 'space'");
  return *separator;
}

data::Source read_source(const Node& node) {
  data::Source source;
  const Node& file = node.kind == Node::Kind::map ? node.at("file") : node;
  source.files = file.texts();
  source.where = file.where;
  if (source.files.empty()) file.fail("must name a file");
  source.id = read_key(node.find("id"));
  table::ReadOptions& options = source.options;
  if (const Node* found = node.find("separator")) options.separator = read_separator(*found);
  if (const Node* found = node.find("decimal")) options.decimal = ".,"[found->choice({".", ","})];
  if (const Node* found = node.find("header")) options.header = found->whole(0, 100);
  if (const Node* found = node.find("skip")) options.skip = found->whole(0, 10'000);
  if (const Node* found = node.find("pad")) options.pad = found->flag();
  if (const Node* found = node.find("encoding")) options.encoding = found->text();
  if (const Node* found = node.find("missing")) options.missing = found->texts();
  if (const Node* found = node.find("dataset")) options.dataset = found->text();
  if (const Node* found = node.find("definitions")) options.definitions = found->text();
  return source;
}

/// A file's name, or a map with `file` and the options for reading it.
data::Source read_side_table(const Node& node) {
  if (node.kind == Node::Kind::map) node.allow({"file", "separator", "header", "skip", "encoding"});
  return read_source(node);
}

data::LabelSpec read_label_spec(const Node& node) {
  node.allow(
      with_source_keys({"class", "classes", "parent", "taxonomy", "block", "fold", "spelling"}));
  data::LabelSpec labels;
  labels.source = read_source(node);
  labels.indicators = read_picks(node.find("classes"));
  labels.class_key =
      read_key(labels.indicators.empty() ? &node.at("class") : node.find("class"), true);
  if (labels.class_key && !labels.indicators.empty())
    node.fail("has both `class` and `classes`; keep one");
  labels.parent = read_key(node.find("parent"));
  labels.block = read_key(node.find("block"));
  labels.fold = read_key(node.find("fold"));
  if (const Node* taxonomy = node.find("taxonomy")) {
    if (labels.parent) node.fail("has both `parent` and `taxonomy`; keep one");
    labels.taxonomy = read_side_table(*taxonomy);
  }
  if (const Node* spelling = node.find("spelling")) {
    labels.spelling =
        spelling->choice({"merge", "keep"}) == 0 ? data::Spelling::merge : data::Spelling::keep;
  }
  return labels;
}

data::Part read_part(const Node& node) {
  data::Part part;
  part.source = read_source(node);
  part.columns = read_picks(node.find("columns"));
  if (part.columns.empty() && node.find("columns") != nullptr)
    node.at("columns").fail("must not be empty");
  part.except = read_picks(node.find("except"));
  part.nominal = read_picks(node.find("nominal"));
  part.allow = read_picks(node.find("allow"));
  if (const Node* prefix = node.find("prefix")) part.prefix = prefix->text();
  if (const Node* join = node.find("join")) {
    part.by_order = join->choice({"id", "order"}) == 1;
    if (part.by_order && part.source.id) join->fail("is 'order', so remove `id`");
  }
  if (const Node* aggregate = node.find("aggregate")) {
    for (const Node& item : aggregate->items()) {
      const auto statistic = static_cast<table::Statistic>(item.choice(table::statistic_names));
      if (std::ranges::count(part.aggregate, statistic) > 0) item.fail("is given twice");
      part.aggregate.push_back(statistic);
    }
  }
  return part;
}

data::GroupSpec read_group(const Node& node) {
  data::GroupSpec group;
  group.name = node.key;
  group.where = node.where;
  if (const Node* parts = node.find("parts")) {
    node.allow({"parts", "subgroups"});
    for (const Node& item : parts->items()) {
      item.allow(with_part_keys({}));
      group.parts.push_back(read_part(item));
    }
    if (group.parts.empty()) parts->fail("must not be empty");
  } else {
    if (node.kind != Node::Kind::scalar) node.allow(with_part_keys({"subgroups", "parts"}));
    group.parts.push_back(read_part(node));
  }
  if (const Node* subgroups = node.find("subgroups")) {
    const Node* file = subgroups->find("file");
    if (file != nullptr && file->kind == Node::Kind::scalar) {
      group.subgroup_table = read_side_table(*subgroups);
    } else {
      for (const Node& entry : subgroups->entries()) {
        group.subgroups.push_back({entry.key, read_picks(&entry)});
      }
    }
  }
  return group;
}

}  // namespace

data::Spec read_data_section(const Node& node) {
  node.allow({"labels", "groups", "folds", "missing_items", "identical_rows", "generated"});
  data::Spec spec;
  spec.where = node.where;
  spec.labels = read_label_spec(node.at("labels"));
  for (const Node& entry : node.at("groups").entries()) spec.groups.push_back(read_group(entry));
  if (const Node* folds = node.find("folds")) spec.folds = folds->whole(3, data::max_folds);
  if (const Node* missing = node.find("missing_items")) {
    spec.missing_items = missing->choice({"drop", "impute"}) == 0 ? data::MissingItems::drop
                                                                  : data::MissingItems::impute;
  }
  if (const Node* identical = node.find("identical_rows")) {
    spec.tie_identical_rows = identical->choice({"together", "ignore"}) == 0;
  }
  return spec;
}

}  // namespace modalfront::study
