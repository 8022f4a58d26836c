#include "store/model_tables.hpp"

#include <array>
#include <cerrno>
#include <cmath>

#include "store/format.hpp"
#include "store/hdf5.hpp"

namespace modalfront::store {
namespace model_rows {
namespace {

constexpr std::array<std::string_view, 3> use_names{"", "key", "feature"};
constexpr std::array<std::string_view, 3> id_names{"order", "column", "path"};
constexpr std::array<std::string_view, 3> missing_items_names{"refuse", "drop", "impute"};
constexpr std::uint32_t none = UINT32_MAX;

struct Table {
  std::string id;
  std::uint32_t id_heading = none;
  std::string id_pattern;
  std::uint8_t aggregated = 0;
  std::string separator, decimal;
  std::uint32_t skip = none, header = none;
  std::uint8_t pad = 0;
  std::string encoding, dataset;

  void columns(auto&& column) {
    column("id", id);
    column("id_heading", id_heading);
    column("id_pattern", id_pattern);
    column("aggregated", aggregated);
    column("separator", separator);
    column("decimal", decimal);
    column("skip", skip);
    column("header", header);
    column("pad", pad);
    column("encoding", encoding);
    column("dataset", dataset);
  }
};

/// A member of one of a table's lists.
struct Listed {
  std::uint32_t table = 0;
  std::string text;

  void columns(auto&& column) {
    column("table", table);
    column("text", text);
  }
};

struct Heading {
  std::uint32_t table = 0;
  std::string name, given, use;

  void columns(auto&& column) {
    column("table", table);
    column("name", name);
    column("given", given);
    column("use", use);
  }
};

struct Category {
  std::uint32_t table = 0, heading = 0;
  std::string word;

  void columns(auto&& column) {
    column("table", table);
    column("heading", heading);
    column("word", word);
  }
};

struct Input {
  std::string group;
  std::uint32_t part = 1, table = 0;

  void columns(auto&& column) {
    column("group", group);
    column("part", part);
    column("table", table);
  }
};

struct Column {
  std::string group, name;
  std::uint32_t input = 0, heading = 0;
  std::string statistic;
  std::uint32_t category = none;
  double median = 0;

  void columns(auto&& column) {
    column("group", group);
    column("name", name);
    column("input", input);
    column("heading", heading);
    column("statistic", statistic);
    column("category", category);
    column("median", median);
  }
};

template <class Names, class Enum>
std::string spelled(const Names& names, Enum value) {
  return std::string(names.at(static_cast<std::size_t>(value)));
}

std::optional<std::uint32_t> unless_none(std::uint32_t value) {
  return value == none ? std::nullopt : std::optional(value);
}

Table row_of(const data::TableSchema& table) {
  const table::ReadOptions& options = table.options;
  const auto letter = [](std::optional<char> c) { return c ? std::string(1, *c) : ""; };
  return {spelled(id_names, !table.id           ? 0
                            : table.id->heading ? 1
                                                : 2),
          table.id ? table.id->heading.value_or(none) : none,
          table.id ? table.id->pattern : "",
          table.aggregated,
          letter(options.separator),
          letter(options.decimal),
          options.skip.value_or(none),
          options.header.value_or(none),
          options.pad,
          options.encoding,
          options.dataset};
}

data::TableSchema table_of(const Table& row) {
  data::TableSchema table;
  const auto id = named<std::size_t>(id_names, row.id);
  if (id > 0) table.id = data::IdSchema{{}, row.id_pattern};
  if (id == 1) table.id->heading = row.id_heading;
  table.aggregated = row.aggregated != 0;
  table::ReadOptions& options = table.options;
  if (!row.separator.empty()) options.separator = row.separator[0];
  if (!row.decimal.empty()) options.decimal = row.decimal[0];
  options.skip = unless_none(row.skip);
  options.header = unless_none(row.header);
  options.pad = row.pad != 0;
  options.encoding = row.encoding;
  options.dataset = row.dataset;
  return table;
}

template <class Place>
Place& at(std::vector<Place>& places, std::size_t place) {
  if (place >= places.size()) throw std::invalid_argument("a row refers to one that is not there");
  return places[place];
}

void require(herr_t status) {
  if (status < 0) throw h5::Error("an array does not pass HDF5's checks", errno);
}

}  // namespace
}  // namespace model_rows

void write_schema(hid_t file, const study::Model& model) {
  namespace rows = model_rows;
  const data::Schema& schema = model.schema;
  const auto by_table = [&](auto produce) {
    return [&schema, produce](auto emit) {
      for (std::uint32_t t = 0; t < schema.tables.size(); ++t) produce(t, schema.tables[t], emit);
    };
  };
  h5::write_attribute(file, "missing_items",
                      rows::spelled(rows::missing_items_names, schema.missing_items));
  h5::write_table<rows::Table>(
      file, "tables", by_table([](auto, auto& table, auto emit) { emit(rows::row_of(table)); }));
  h5::write_table<rows::Listed>(file, "files", by_table([](auto t, auto& table, auto emit) {
                                  for (const std::string& name : table.files) emit({t, name});
                                }));
  h5::write_table<rows::Listed>(file, "missing", by_table([](auto t, auto& table, auto emit) {
                                  for (const std::string& spelling : table.options.missing)
                                    emit({t, spelling});
                                }));
  h5::write_table<rows::Heading>(
      file, "headings", by_table([](auto t, auto& table, auto emit) {
        for (const data::Heading& each : table.header)
          emit({t, each.name, each.given, rows::spelled(rows::use_names, each.use)});
      }));
  h5::write_table<rows::Category>(file, "categories", by_table([](auto t, auto& table, auto emit) {
                                    for (std::uint32_t c = 0; c < table.header.size(); ++c) {
                                      for (const std::string& word : table.header[c].categories)
                                        emit({t, c, word});
                                    }
                                  }));
  h5::write_table<rows::Input>(file, "inputs", [&](auto emit) {
    for (const data::Input& input : schema.inputs) emit({input.group, input.part, input.table});
  });
  h5::write_table<rows::Column>(file, "columns", [&](auto emit) {
    for (std::size_t c = 0; c < schema.columns.size(); ++c) {
      const auto& [input, heading, statistic, category] = schema.columns[c];
      emit({schema.inputs[input].group, model.names[c], input, heading,
            statistic ? rows::spelled(table::statistic_names, *statistic) : "",
            category.value_or(rows::none), model.medians[c]});
    }
  });
}

data::Schema read_schema(hid_t file, std::vector<std::string>& names,
                         std::vector<double>& medians) {
  namespace rows = model_rows;
  data::Schema schema;
  std::vector<data::TableSchema>& tables = schema.tables;
  schema.missing_items = named<data::MissingItems>(rows::missing_items_names,
                                                   h5::read_text_attribute(file, "missing_items"));
  h5::read_table<rows::Table>(
      file, "tables", [&](const rows::Table& row) { tables.push_back(rows::table_of(row)); });
  h5::read_table<rows::Listed>(file, "files", [&](const rows::Listed& row) {
    rows::at(tables, row.table).files.push_back(row.text);
  });
  h5::read_table<rows::Listed>(file, "missing", [&](const rows::Listed& row) {
    rows::at(tables, row.table).options.missing.push_back(row.text);
  });
  h5::read_table<rows::Heading>(file, "headings", [&](const rows::Heading& row) {
    rows::at(tables, row.table)
        .header.push_back({row.name, row.given, named<data::Use>(rows::use_names, row.use)});
  });
  h5::read_table<rows::Category>(file, "categories", [&](const rows::Category& row) {
    rows::at(rows::at(tables, row.table).header, row.heading).categories.push_back(row.word);
  });
  h5::read_table<rows::Input>(file, "inputs", [&](const rows::Input& row) {
    schema.inputs.push_back({row.group, row.part, row.table});
  });
  h5::read_table<rows::Column>(file, "columns", [&](const rows::Column& row) {
    if (std::isnan(row.median)) throw std::invalid_argument("a median is not a number");
    schema.columns.push_back({row.input, row.heading, {}, rows::unless_none(row.category)});
    if (!row.statistic.empty())
      schema.columns.back().statistic =
          named<table::Statistic>(table::statistic_names, row.statistic);
    names.push_back(row.name);
    medians.push_back(row.median);
  });
  data::validate(schema);
  return schema;
}

void write_arrays(hid_t file, const learn::Arrays& arrays) {
  using model_rows::require;
  const h5::Handle timeless(H5Pcreate(H5P_GROUP_CREATE));
  require(H5Pset_obj_track_times(timeless, false));
  const h5::Handle group(H5Gcreate2(file, "arrays", H5P_DEFAULT, timeless, H5P_DEFAULT));
  for (const auto& [name, values] : arrays) {
    const hsize_t size = values.size(), chunk = std::min<hsize_t>(size, 1U << 16U);
    const h5::Handle creation(H5Pcreate(H5P_DATASET_CREATE)),
        space(H5Screate_simple(1, &size, nullptr));
    require(H5Pset_obj_track_times(creation, false));
    if (size > 0) {
      require(H5Pset_chunk(creation, 1, &chunk));
      require(H5Pset_shuffle(creation));
      require(H5Pset_deflate(creation, 1));
      require(H5Pset_fletcher32(creation));
    }
    h5::Handle set(
        H5Dcreate2(group, name.c_str(), H5T_IEEE_F64LE, space, H5P_DEFAULT, creation, H5P_DEFAULT));
    if (size > 0)
      require(H5Dwrite(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
    set.close();
  }
}

learn::Arrays read_arrays(hid_t file) {
  using model_rows::require;
  const h5::Handle group(H5Gopen2(file, "arrays", H5P_DEFAULT));
  learn::Arrays arrays;
  const auto list = [](hid_t, const char* name, const H5L_info_t*, void* found) -> herr_t {
    (*static_cast<learn::Arrays*>(found))[name];
    return 0;
  };
  require(H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, list, &arrays));
  for (auto& [name, values] : arrays) {
    const h5::Handle set(H5Dopen2(group, name.c_str(), H5P_DEFAULT)), space(H5Dget_space(set));
    const hssize_t size = H5Sget_simple_extent_npoints(space);
    // Deflate packs to a thousandth at best, so a larger array was never written.
    if (size < 0 || static_cast<hsize_t>(size) > 200 * H5Dget_storage_size(set)) {
      throw std::invalid_argument("the array " + name + " is not whole");
    }
    values.resize(size);
    if (size > 0)
      require(H5Dread(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()));
  }
  return arrays;
}

}  // namespace modalfront::store
