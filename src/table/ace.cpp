// ACE XML 1.1, as jSymbolic, jAudio and ACE write it. pugixml neither expands nor fetches entities.
#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <set>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "table/builder.hpp"
#include "table/formats.hpp"
#include "table/records.hpp"

namespace modalfront::table {
namespace {

constexpr std::size_t max_xml_bytes = std::size_t{2000} << 20U;

class AceFile {
 public:
  AceFile(Input& input, const ReadOptions& options)
      : name_(input.name()), options_(options), text_(input.rest(max_xml_bytes)) {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(),
                              pugi::parse_default | pugi::parse_doctype | pugi::parse_trim_pcdata |
                                  pugi::parse_embed_pcdata,
                              pugi::encoding_utf8);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed)
      throw InputError("{}:{}: not valid XML: {}", name_, line_at(parsed.offset),
                       parsed.description());
    for (const pugi::xml_node node : document_.children()) {
      if (node.type() == pugi::node_doctype &&
          std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos) {
        fail(node, "this declares XML entities, which are never expanded; write their text out");
      }
    }
  }

  Table read() {
    const std::string_view kind = root().name();
    if (kind == "feature_vector_file") return read_values();
    if (kind == "feature_key_file") return read_definitions();
    if (kind == "classifications_file") return read_classifications();
    if (kind == "taxonomy_file") return read_taxonomy();
    fail(root(), fmt::format("{} is not ACE XML 1.1 feature values, feature definitions, "
                             "classifications or a taxonomy; name one of those files",
                             quote(kind)));
  }

 private:
  /// Where a feature's dimensions are among the columns.
  struct Span {
    std::size_t first = 0, size = 0;
    bool fixed = false;  ///< Its definition gives the size.
  };

  pugi::xml_node root() const { return document_.document_element(); }

  /// Quick for offsets that rise.
  std::size_t line_at(std::ptrdiff_t offset) {
    const auto at =
        static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_)));
    if (at < counted_) counted_ = line_ = 0;
    line_ += count_line_ends(text_.substr(counted_, at - counted_));
    counted_ = at;
    return line_ + 1;
  }

  [[noreturn]] void fail(pugi::xml_node node, std::string_view complaint) {
    throw InputError("{}:{}: {}", name_, line_at(node.offset_debug()), complaint);
  }

  std::string_view required(pugi::xml_node node, const char* child) {
    const std::string_view text = node.child(child).text().get();
    if (text.empty()) fail(node, fmt::format("<{}> has no <{}>", node.name(), child));
    return text;
  }

  /// As ACE's own converters spell it, so that one experiment fits all three formats.
  std::string feature_name(pugi::xml_node feature) {
    std::string name(required(feature, "name"));
    if (name.size() > 1000) fail(feature, "this feature's name is over 1000 bytes long");
    for (std::size_t at = 0; (at = name.find("\xC2\xA0", at)) != std::string::npos;)
      name.erase(at, 1)[at] = '_';
    std::ranges::replace(name, ' ', '_');
    return name;
  }

  void add_row(Builder& builder, pugi::xml_node node, std::span<const std::string_view> cells) {
    builder.begin_row(line_at(node.offset_debug()));
    for (std::size_t c = 0; c < cells.size(); ++c) builder.add(c, cells[c]);
  }

  Span& span_of(std::string_view feature) {
    auto found = spans_.find(feature);
    if (found == spans_.end()) {
      found = spans_.emplace(feature, Span()).first;
      order_.emplace_back(feature);
    }
    return found->second;
  }

  void take_definitions() {
    Input input(options_.definitions);
    input.decode(options_.encoding);
    AceFile definitions(input, options_);
    for (const pugi::xml_node feature : definitions.root().children("feature")) {
      Span& span = span_of(definitions.feature_name(feature));
      span.size = feature.child("parallel_dimensions").text().as_uint();
      span.fixed = span.size > 0;
    }
    if (spans_.empty()) definitions.fail(definitions.root(), "this defines no feature");
  }

  void measure(pugi::xml_node holder) {
    for (const pugi::xml_node feature : holder.children("feature")) {
      const std::string name = feature_name(feature);
      if (!options_.definitions.empty() && !spans_.contains(name)) {
        fail(feature,
             fmt::format("{} does not define {}", options_.definitions.string(), quote(name)));
      }
      const auto values = feature.children("v");
      const std::size_t size = std::distance(values.begin(), values.end());
      Span& span = span_of(name);
      if (span.fixed && size != span.size) {
        fail(feature,
             fmt::format("{} has {} values, but is defined with {}", quote(name), size, span.size));
      }
      span.size = std::max(span.size, size);
    }
  }

  void fill(pugi::xml_node holder, std::vector<std::string_view>& cells) {
    std::vector<bool> seen(cells.size() + 1);
    for (const pugi::xml_node feature : holder.children("feature")) {
      const Span& span = spans_.at(feature_name(feature));
      if (span.size > 0 && seen[span.first]) fail(feature, "this feature is given twice");
      seen[span.first] = span.size > 0;
      std::size_t c = span.first;
      for (const pugi::xml_node value : feature.children("v")) cells[c++] = value.text().get();
    }
  }

  std::vector<std::string> lay_out_columns() {
    std::vector<std::string> names{"data_set_id"};
    for (const std::string& name : order_) {
      Span& span = spans_.at(name);
      span.first = names.size();
      check_shape(name_, 0, names.size() + span.size);
      for (std::size_t d = 0; d < span.size; ++d) {
        names.push_back(span.size == 1 ? name : fmt::format("{}_{}", name, d));
      }
    }
    return names;
  }

  /// A row for each section, which also has the features of the whole; without sections, one.
  Table read_values() {
    if (!options_.definitions.empty()) take_definitions();
    std::size_t rows = 0;
    for (const pugi::xml_node item : root().children("data_set")) {
      for (const pugi::xml_node section : item.children("section")) {
        measure(section);
        ++rows;
      }
      measure(item);
      rows += item.child("section").empty() ? 1 : 0;
    }
    Builder builder(name_, lay_out_columns(), options_,
                    options_.decimal == ',' ? Marks::comma : Marks::plain);
    check_shape(name_, rows, builder.width());
    builder.expect(rows);
    builder.keep_words(0, Type::text);
    for (std::size_t c = 1; c < builder.width(); ++c) builder.declare_numbers(c);
    for (const pugi::xml_node item : root().children("data_set")) {
      std::vector<std::string_view> whole(builder.width());
      whole[0] = required(item, "data_set_id");
      fill(item, whole);
      if (item.child("section").empty()) add_row(builder, item, whole);
      for (const pugi::xml_node section : item.children("section")) {
        std::vector<std::string_view> cells = whole;
        fill(section, cells);
        add_row(builder, section, cells);
      }
    }
    return builder.finish();
  }

  Table read_definitions() {
    const std::vector<std::string> names{"name", "description", "is_sequential",
                                         "parallel_dimensions"};
    Builder builder(name_, names, options_);
    for (const pugi::xml_node feature : root().children("feature")) {
      std::vector<std::string_view> cells;
      cells.reserve(names.size());
      for (const std::string& name : names)
        cells.emplace_back(feature.child(name.c_str()).text().get());
      add_row(builder, feature, cells);
    }
    return builder.finish();
  }

  /// The one class of an item and its sections, or several as a list in brackets.
  static std::string class_cell(pugi::xml_node classification) {
    std::set<std::string_view> classes;
    const auto take = [&](pugi::xml_node holder) {
      for (const pugi::xml_node name : holder.children("class")) classes.emplace(name.text().get());
    };
    take(classification);
    for (const pugi::xml_node section : classification.children("section")) take(section);
    if (classes.size() < 2) return classes.empty() ? "" : std::string(*classes.begin());
    std::string list;
    for (const std::string_view name : classes) {
      list += list.empty() ? "[\"" : ", \"";
      for (const char c : name) list.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
      list += '"';
    }
    return list + ']';
  }

  Table read_classifications() {
    std::vector<std::string> names{"data_set_id", "class", "role"};
    std::map<std::string_view, std::size_t> places;
    for (const pugi::xml_node item : root().children("data_set")) {
      for (const pugi::xml_node info : item.children("misc_info")) {
        const std::string_view type = info.attribute("info_type").value();
        if (places.try_emplace(type, names.size()).second) names.emplace_back(type);
      }
    }
    Builder builder(name_, names, options_);
    builder.keep_words(0, Type::text);
    for (const pugi::xml_node item : root().children("data_set")) {
      const std::string classes = class_cell(item.child("classification"));
      std::vector<std::string_view> cells{required(item, "data_set_id"), classes,
                                          item.child("role").text().get()};
      cells.resize(names.size());
      for (const pugi::xml_node info : item.children("misc_info")) {
        cells[places.at(info.attribute("info_type").value())] = info.text().get();
      }
      add_row(builder, item, cells);
    }
    return builder.finish();
  }

  void add_class(Builder& builder, pugi::xml_node node, std::string_view parent, int depth) {
    if (depth > 50) fail(node, "the taxonomy is over 50 levels deep");
    const std::array cells{required(node, "class_name"), parent};
    add_row(builder, node, cells);
    for (const pugi::xml_node child : node.children("sub_class"))
      add_class(builder, child, cells[0], depth + 1);
  }

  Table read_taxonomy() {
    Builder builder(name_, {"class", "parent"}, options_);
    for (const pugi::xml_node top : root().children("parent_class")) add_class(builder, top, "", 0);
    return builder.finish();
  }

  std::string name_;
  const ReadOptions& options_;
  std::string_view text_;
  pugi::xml_document document_;
  std::size_t counted_ = 0, line_ = 0;
  std::map<std::string, Span, std::less<>> spans_;
  std::vector<std::string> order_;
};

}  // namespace

Table read_ace(Input& input, const ReadOptions& options) { return AceFile(input, options).read(); }

}  // namespace modalfront::table
