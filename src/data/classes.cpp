#include <algorithm>
#include <map>
#include <set>

#include "data/keys.hpp"
#include "data/labels.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

/// Gives each label the one spelling that stands for it: the first that it has seen.
class Speller {
 public:
  Speller(Spelling rule, const table::Table& rows, std::vector<std::string>& notes)
      : rule_(rule), rows_(rows), notes_(notes) {}

  const std::string& operator()(const std::string& label, std::size_t row) {
    const auto [entry, added] = known_.try_emplace(label, label);
    if (!added) return entry->second;
    require_utf8(label, rows_.where(row));
    const std::string exact = canonical(label);
    std::string key = table::loose(exact);
    if (key.size() > 1 && key.ends_with('.')) key.pop_back();
    const auto& [first, first_row] =
        firsts_.try_emplace(rule_ == Spelling::keep ? label : key, label, row).first->second;
    if (canonical(first) != exact) {
      if (rule_ == Spelling::refuse) {
        throw InputError(
            "{}: the class {} differs only in case, spaces or a full stop from {} ({}). Correct "
            "one, or set data.labels.spelling to `merge` or `keep`",
            rows_.where(row), table::quote(label), table::quote(first), rows_.where(first_row));
      }
      notes_.push_back(
          fmt::format("Read the class {} as {}.", table::quote(label), table::quote(first)));
    }
    return entry->second = first;
  }

 private:
  Spelling rule_;
  const table::Table& rows_;
  std::vector<std::string>& notes_;
  std::map<std::string, std::string> known_;
  std::map<std::string, std::pair<std::string, std::size_t>> firsts_;
};

/// Each class's topmost ancestor; empty for a class at the top.
std::map<std::string, std::string> read_taxonomy(const Source& source, const Files& files) {
  const table::Table pairs = files.read_pairs(source, "class and parent");
  std::map<std::string, std::string> parents, tops;
  for (std::size_t row = 0; row < pairs.rows(); ++row) {
    const std::string name = table::composed(pairs.columns[0]->text(row));
    std::string parent = table::composed(pairs.columns[1]->text(row));
    if (name.empty()) continue;
    if (parent == name) parent.clear();
    const std::string& known = parents.try_emplace(name, parent).first->second;
    if (known != parent) {
      throw InputError("{}: the class {} is under both {} and {}; rename one of the two",
                       pairs.where(row), table::quote(name), table::quote(known),
                       table::quote(parent));
    }
  }
  for (const auto& [name, parent] : parents) {
    std::string top = parent;
    for (int depth = 0; parents.contains(top) && !parents.at(top).empty(); ++depth) {
      if (depth == 100) {
        throw InputError("{}: the class {} is its own ancestor", pairs.file(), table::quote(top));
      }
      top = parents.at(top);
    }
    tops[name] = top;
    if (!top.empty()) tops.try_emplace(top);
  }
  return tops;
}

using Members = std::map<std::string, std::vector<std::uint32_t>, decltype(&name_less)>;

void add_member(std::vector<std::uint32_t>& items, std::uint32_t item) {
  if (items.empty() || items.back() != item) items.push_back(item);
}

}  // namespace

bool name_less(std::string_view a, std::string_view b) {
  const auto key = [](std::string_view name) {
    const bool number = name.find_first_not_of("0123456789") == std::string_view::npos;
    return std::tuple(!number, number ? name.size() : 0, name);
  };
  return key(a) < key(b);
}

std::vector<Class> make_classes(const LabelSpec& spec, const Labels& labels, const Files& files,
                                std::vector<std::string>& notes) {
  std::map<std::string, std::string> taxonomy;
  if (spec.taxonomy) taxonomy = read_taxonomy(*spec.taxonomy, files);
  const auto look_up = [&](const std::string& name, std::size_t row) {
    if (taxonomy.contains(name)) return taxonomy.at(name);
    throw InputError("{}: the class {} is not in the taxonomy {}; add it there",
                     labels.rows.where(row), table::quote(name), spec.taxonomy->files.front());
  };

  Speller spell(spec.spelling, labels.rows, notes);
  Members tops(name_less);
  std::map<std::string, Members> children;
  for (std::uint32_t i = 0; i < labels.items.size(); ++i) {
    const Item& item = labels.items[i];
    for (const std::string& label : labels.class_lists[item.classes]) {
      const std::string& name = spell(label, item.row);
      std::string parent =
          spec.taxonomy ? look_up(name, item.row) : labels.key(Labels::parent_at, item);
      if (!parent.empty()) parent = spell(parent, item.row);
      add_member(tops[parent.empty() ? name : parent], i);
      if (!parent.empty())
        add_member(children.try_emplace(parent, name_less).first->second[name], i);
    }
  }

  std::vector<Class> classes;
  std::map<std::string, std::size_t> uses;
  for (const auto& [name, items] : tops) {
    classes.push_back({name, "", items});
    ++uses[name];
  }
  for (const auto& [parent, items] : tops) {
    if (!children.contains(parent)) continue;
    for (auto& [name, members] : children.at(parent)) {
      if (name == parent && members == items) continue;  // The same class at both levels.
      if (spec.parent && name != parent && tops.contains(name) && !children.contains(name)) {
        throw InputError("{}: the class {} has no parent here, but has the parent {} elsewhere",
                         labels.where(labels.items[tops.at(name).front()]), table::quote(name),
                         table::quote(parent));
      }
      classes.push_back({name, parent, std::move(members)});
      ++uses[name];
    }
  }
  std::set<std::string> names;
  std::vector<std::string> renamed;
  for (Class& each : classes) {
    if (!each.parent.empty() && uses[each.name] > 1) {
      renamed.push_back(each.name = each.parent + '/' + each.name);
    }
    if (!names.insert(each.name).second) {
      throw InputError("{}: two classes would be named {}; rename one", labels.rows.file(),
                       table::quote(each.name));
    }
  }
  if (!renamed.empty()) {
    notes.push_back(fmt::format("Classes that share a name carry their parent's: {}.",
                                table::list_some(renamed)));
  }
  return classes;
}

}  // namespace modalfront::data
