// Between YAML text and nodes.
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <optional>
#include <set>
#include <sstream>

#include "modalfront/core/error.hpp"
#include "modalfront/table/read.hpp"
#include "modalfront/table/text.hpp"
#include "study/config.hpp"

namespace modalfront::study::config {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 20U;
constexpr std::size_t max_expanded_bytes = std::size_t{64} << 20U;
constexpr int max_depth = 20;

std::string child_path(const Node& parent, const std::string& name) {
  return parent.path.empty() ? name : parent.path + '.' + name;
}

/// Where text goes on after the first document, which YAML::Load would ignore. YAML::LoadAll is no
/// help: after a stray comma it finds empty documents without end.
std::optional<YAML::Mark> find_second_document(const std::string& text) {
  struct Listener : YAML::EventHandler {
    using Mark = YAML::Mark;
    using Style = YAML::EmitterStyle::value;
    using Text = const std::string&;
    void OnDocumentStart(const Mark& mark) override { start = mark; }
    void OnDocumentEnd() override {}
    void OnNull(const Mark&, YAML::anchor_t) override {}
    void OnAlias(const Mark&, YAML::anchor_t) override {}
    void OnScalar(const Mark&, Text, YAML::anchor_t, Text) override { filled = true; }
    void OnSequenceStart(const Mark&, Text, YAML::anchor_t, Style) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const Mark&, Text, YAML::anchor_t, Style) override {}
    void OnMapEnd() override {}

    Mark start;
    bool filled = false;
  } first, second;
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  parser.HandleNextDocument(first);
  const bool more =
      parser.HandleNextDocument(second) && (second.filled || parser.HandleNextDocument(first));
  return more ? std::optional(second.start) : std::nullopt;
}

/// Copies yaml-cpp's graph, in which aliases share nodes, into a tree of bounded size.
class Copier {
 public:
  Copier(std::string origin, bool has_lines) : origin_(std::move(origin)), has_lines_(has_lines) {}

  std::string where(const YAML::Mark& mark) const {
    return has_lines_ ? fmt::format("{}:{}", origin_, std::max(0, mark.line) + 1) : origin_;
  }

  void copy(const YAML::Node& from, Node& node, int depth = 0) {
    if (from.IsScalar()) {
      node.kind = Node::Kind::scalar;
      node.scalar = table::composed(from.Scalar());
      node.quoted = from.Tag() != "?";
    }
    bytes_ += sizeof(Node) + node.scalar.size() + 2 * node.path.size() + node.where.size();
    if (bytes_ > max_expanded_bytes || depth > max_depth) {
      throw InputError("{}: with its aliases written out, this is over {} MB or {} levels deep",
                       node.where, max_expanded_bytes >> 20U, max_depth);
    }
    if (!table::is_utf8(node.scalar + node.key)) node.fail("is not UTF-8; save the file as UTF-8");
    if (from.IsScalar() || from.IsNull()) return;
    node.kind = from.IsMap() ? Node::Kind::map : Node::Kind::list;
    std::set<std::string> keys;
    for (const auto& entry : from) {
      Node child;
      if (from.IsMap()) child.key = table::composed(table::trim(entry.first.Scalar()));
      child.path =
          child_path(node, from.IsMap() ? child.key : std::to_string(node.children.size() + 1));
      child.where = where(from.IsMap() ? entry.first.Mark() : entry.Mark());
      if (from.IsMap() && child.key.empty()) child.fail("has a key that is not a name");
      if (from.IsMap() && !keys.insert(child.key).second) child.fail("is given twice");
      copy(from.IsMap() ? entry.second : static_cast<const YAML::Node&>(entry), child, depth + 1);
      node.children.push_back(std::move(child));
    }
  }

  void parse(const std::string& text, Node& node) {
    node.where = where({});
    try {
      if (const auto stray = find_second_document(text)) {
        throw InputError(
            "{}: this is outside the YAML above it; check its indentation, commas and ---",
            where(*stray));
      }
      copy(YAML::Load(text), node);
    } catch (const YAML::Exception& error) {
      const char* hint = "";
      if (error.msg.find("escape") != std::string::npos ||
          error.msg.find("hex") != std::string::npos) {
        hint = "; put text with a backslash in single quotes";
      } else if (error.msg.find("anchor") != std::string::npos ||
                 error.msg.find("alias") != std::string::npos) {
        hint = "; put a name that starts with * in quotes";
      }
      throw InputError("{}: not valid YAML: {}{}", where(error.mark), error.msg, hint);
    }
  }

 private:
  std::string origin_;
  bool has_lines_;
  std::size_t bytes_ = 0;
};

/// Mends what yaml-cpp would misread: a lone CR, and the no-break spaces of text that was copied
/// from a web page. It would take a line that is indented with a tab for part of the value above.
std::string tidy_spaces(std::string_view text, const std::string& origin) {
  std::string tidy;
  std::size_t line = 1;
  bool indenting = true, tabbed = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '\r' && text.substr(i + 1, 1) == "\n") continue;
    if (c == '\r') c = '\n';
    if ((indenting || tidy.ends_with(':')) && text.substr(i, 2) == "\xC2\xA0") {
      c = ' ';
      ++i;
    }
    const bool blank = c == ' ' || c == '\t' || c == '\n';
    if (tabbed && !blank && c != '#') {
      throw InputError("{}:{}: YAML is indented with spaces, not tabs", origin, line);
    }
    indenting = c == '\n' || (indenting && blank);
    tabbed = indenting && c != '\n' && (tabbed || c == '\t');
    line += c == '\n' ? 1 : 0;
    tidy += c;
  }
  return tidy;
}

Node* find_member(Node& list, const std::string& name) {
  for (std::size_t i = 0; i < list.children.size(); ++i) {
    const Node* own = list.children[i].find("name");
    if (own == nullptr) own = list.children[i].find("kind");
    if ((own != nullptr && own->scalar == name) || name == std::to_string(i + 1)) {
      return &list.children[i];
    }
  }
  return nullptr;
}

void emit_node(YAML::Emitter& out, const Node& node) {
  const bool flat =
      std::ranges::all_of(node.children, [](const Node& child) { return child.children.empty(); });
  if (node.kind == Node::Kind::null) {
    out << YAML::Null;
  } else if (node.kind == Node::Kind::scalar) {
    if (node.quoted) out << YAML::DoubleQuoted;
    out << node.scalar;
  } else {
    const bool map = node.kind == Node::Kind::map;
    out << (flat ? YAML::Flow : YAML::Block) << (map ? YAML::BeginMap : YAML::BeginSeq);
    for (const Node& child : node.children) {
      if (map) out << YAML::Key << child.key << YAML::Value;
      emit_node(out, child);
    }
    out << (map ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

Node load(const std::filesystem::path& file) {
  return parse(table::read_text(file, max_file_bytes), file.string());
}

Node parse(std::string_view text, const std::string& origin) {
  Node root;
  Copier(origin, true).parse(tidy_spaces(text, origin), root);
  return root;
}

void override_key(Node& root, const std::string& assignment) {
  const std::string where = "--set " + assignment;
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw InputError("{}: write KEY=VALUE, as in --set search.repetitions=1", where);
  }
  Node *node = &root, *parent = nullptr;
  for (std::size_t start = 0; start <= equals;) {
    const std::size_t end = std::min(assignment.find('.', start), equals);
    const std::string name = assignment.substr(start, end - start);
    start = end + 1;
    parent = node;
    if (parent->kind == Node::Kind::scalar) {
      throw InputError("{}: {} is a single value, with no keys under it", where, parent->path);
    }
    if (parent->kind == Node::Kind::list) {
      node = find_member(*parent, name);
      if (node == nullptr) throw InputError("{}: {} has no member '{}'", where, parent->path, name);
      continue;
    }
    parent->kind = Node::Kind::map;
    const auto found = std::ranges::find(parent->children, name, &Node::key);
    node = found != parent->children.end() ? &*found : &parent->children.emplace_back();
    node->key = name;
    node->path = child_path(*parent, name);
    if (node->where.empty()) node->where = where;
  }
  const bool existed = node->kind != Node::Kind::null;
  Node value;
  value.key = node->key;
  value.path = node->path;
  Copier(where, false).parse(assignment.substr(equals + 1), value);
  *node = std::move(value);
  if (existed && node->kind == Node::Kind::null) {
    parent->children.erase(parent->children.begin() + (node - parent->children.data()));
  }
}

std::string emit(const Node& node) {
  YAML::Emitter out;
  emit_node(out, node);
  return out.c_str();
}

std::string scalar(std::string_view text) {
  const auto is_letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
  const bool plain = !text.empty() && (is_letter(text[0]) || text[0] == '/') &&
                     std::ranges::all_of(text, [&](char c) {
                       return is_letter(c) || (c >= '-' && c <= '9') || c == '_';
                     });
  YAML::Emitter out;
  if (!plain) out << YAML::DoubleQuoted;
  out << std::string(text);
  return out.c_str();
}

std::string flow_list(std::span<const std::string> texts) {
  std::string list;
  for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + scalar(text);
  return '[' + list + ']';
}

}  // namespace modalfront::study::config
