// HDF5 data sets as tables. Links to other files are never followed.
#include <hdf5.h>

#include <algorithm>
#include <array>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "table/builder.hpp"
#include "table/formats.hpp"

namespace modalfront::table {
namespace {

/// Owns an identifier of any kind.
class Hid {
 public:
  Hid(hid_t id, const std::string& subject) : id_(id) {
    if (id < 0)
      throw InputError("cannot read {}; is it there, whole, and not being written?", subject);
  }
  Hid(const Hid&) = delete;
  ~Hid() { H5Idec_ref(id_); }
  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

/// A data set of numbers or text, with one or two dimensions.
class Array {
 public:
  Array(hid_t parent, const std::string& path, const std::string& file)
      : subject_(fmt::format("{} in {}", quote(path), file)),
        set_(H5Dopen2(parent, path.c_str(), H5P_DEFAULT), subject_),
        space_(H5Dget_space(set_), subject_),
        type_(H5Dget_type(set_), subject_),
        rank_(H5Sget_simple_extent_ndims(space_)) {
    const Hid creation(H5Dget_create_plist(set_), subject_);
    const H5T_class_t kind = H5Tget_class(type_);
    if (rank_ < 1 || rank_ > 2 || H5Pget_external_count(creation) != 0 ||
        H5Pget_layout(creation) == H5D_VIRTUAL ||
        (kind != H5T_FLOAT && kind != H5T_INTEGER && kind != H5T_ENUM && kind != H5T_STRING)) {
      throw InputError(
          "{} is not a vector or matrix of numbers or text that the file itself holds; name "
          "another with `dataset`",
          subject_);
    }
    H5Sget_simple_extent_dims(space_, shape_.data(), nullptr);
    check_shape(subject_, rows(), columns());
  }

  std::size_t rows() const { return shape_[0]; }
  std::size_t columns() const { return shape_[1]; }
  bool is_vector() const { return rank_ == 1; }

  /// Adds its cells, row by row, to `width` of the builder's columns from `first` on.
  void add_to(Builder& builder, std::size_t first, std::size_t width) const {
    std::size_t next = 0;
    const auto column = [&] {
      return first + std::exchange(next, next + 1 == width ? 0 : next + 1);
    };
    if (H5Tget_class(type_) == H5T_STRING) {
      for_each_word([&](std::string_view word) { builder.add(column(), word); });
    } else if (H5Tget_class(type_) != H5T_INTEGER) {
      for_each<double>(H5T_NATIVE_DOUBLE, 1, [&](const double* x) { builder.add(column(), *x); });
    } else if (H5Tget_sign(type_) == H5T_SGN_NONE) {
      for_each<std::uint64_t>(H5T_NATIVE_UINT64, 1,
                              [&](const auto* x) { builder.add_whole(column(), *x); });
    } else {
      for_each<std::int64_t>(H5T_NATIVE_INT64, 1,
                             [&](const auto* x) { builder.add_whole(column(), *x); });
    }
  }

 private:
  /// Reads some rows at a time. A cell is `units` values of T.
  template <class T, class Visit>
  void for_each(hid_t memory_type, std::size_t units, Visit visit) const {
    if (columns() == 0) return;
    const std::size_t step = 1 + (std::size_t{32} << 20U) / (columns() * units * sizeof(T));
    std::vector<T> cells;
    for (std::size_t row = 0; row < rows(); row += step) {
      const std::array<hsize_t, 2> start{row, 0}, count{std::min(step, rows() - row), columns()};
      const Hid memory(H5Screate_simple(rank_, count.data(), nullptr), subject_);
      cells.resize(count[0] * count[1] * units);
      if (H5Sselect_hyperslab(space_, H5S_SELECT_SET, start.data(), nullptr, count.data(),
                              nullptr) < 0 ||
          H5Dread(set_, memory_type, memory, space_, H5P_DEFAULT, cells.data()) < 0) {
        throw InputError("cannot read {}: it is damaged, or packed with a filter other than gzip",
                         subject_);
      }
      for (std::size_t i = 0; i < cells.size(); i += units) visit(&cells[i]);
    }
  }

  template <class Visit>
  void for_each_word(Visit visit) const {
    if (H5Tis_variable_str(type_) > 0) {
      return for_each<char*>(type_, 1, [&](char* const* word) {
        const std::unique_ptr<char, herr_t (*)(void*)> owner(*word, H5free_memory);
        visit(*word == nullptr ? "" : *word);
      });
    }
    const std::size_t size = H5Tget_size(type_);
    for_each<char>(type_, size, [&](const char* word) {
      visit({word, std::find(word, word + size, '\0')});
    });
  }

  std::string subject_;
  Hid set_, space_, type_;
  int rank_;
  std::array<hsize_t, 2> shape_{0, 1};
};

/// The names of a group's own data sets, in byte order.
std::vector<std::string> list_data_sets(hid_t group, const std::string& subject) {
  std::vector<std::string> names, sets, groups;
  const auto visit = [](hid_t, const char* name, const H5L_info_t* link, void* found) -> herr_t {
    if (link->type == H5L_TYPE_HARD)
      static_cast<std::vector<std::string>*>(found)->emplace_back(name);
    return 0;
  };
  H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, visit, &names);
  for (std::string& name : names) {
    const Hid object(H5Oopen(group, name.c_str(), H5P_DEFAULT), subject);
    (H5Iget_type(object) == H5I_DATASET ? sets : groups).push_back(std::move(name));
  }
  if (sets.empty()) {
    throw InputError("{} has no data set{}{}", subject,
                     groups.empty() ? "" : "; set `dataset` to one of ", list_some(groups));
  }
  return sets;
}

/// A vector is a column of its name; a matrix is columns NAME_0, NAME_1, ...
Table read_as_columns(hid_t parent, const std::vector<std::string>& sets, const std::string& file,
                      const ReadOptions& options) {
  std::vector<std::string> names;
  const std::size_t rows = Array(parent, sets[0], file).rows();
  for (const std::string& set : sets) {
    const Array array(parent, set, file);
    if (array.rows() != rows) {
      throw InputError("in {}, {} has {} rows and {} has {}; name one with `dataset`", file,
                       quote(sets[0]), rows, quote(set), array.rows());
    }
    check_shape(file, rows, names.size() + array.columns());
    const std::string name = set.substr(set.rfind('/') + 1);
    for (std::size_t c = 0; c < array.columns(); ++c) {
      names.push_back(array.is_vector() ? name : fmt::format("{}_{}", name, c));
    }
  }
  Builder builder(file, std::move(names), options);
  if (options.names_only) return builder.finish();
  builder.expect(rows);
  for (std::size_t row = 0; row < rows; ++row) builder.begin_row(row + 1);
  std::size_t first = 0;
  for (const std::string& set : sets) {
    const Array array(parent, set, file);
    array.add_to(builder, first, array.columns());
    first += array.columns();
  }
  return builder.finish();
}

/// Each data set is an item, named in the column "name": a vector is its row, a matrix its windows.
Table read_as_rows(hid_t parent, const std::vector<std::string>& sets, const std::string& file,
                   const ReadOptions& options) {
  const auto width_of = [](const Array& array) {
    return array.is_vector() ? array.rows() : array.columns();
  };
  const std::size_t width = width_of(Array(parent, sets[0], file));
  check_shape(file, sets.size(), width + 1);
  std::vector<std::string> names{"name"};
  for (std::size_t c = 0; c < width; ++c) names.push_back(fmt::format("value_{}", c));
  Builder builder(file, std::move(names), options);
  if (options.names_only) return builder.finish();
  builder.keep_words(0, Type::text);
  std::size_t rows = 0;
  for (const std::string& set : sets) {
    const Array array(parent, set, file);
    if (width_of(array) != width) {
      throw InputError("in {}, {} has {} features and {} has {}", file, quote(sets[0]), width,
                       quote(set), width_of(array));
    }
    for (std::size_t row = 0; row < (array.is_vector() ? 1 : array.rows()); ++row) {
      builder.begin_row(++rows);
      builder.add_word(0, set);
    }
    array.add_to(builder, 1, width);
  }
  return builder.finish();
}

}  // namespace

Table read_hdf5(const std::string& file, const ReadOptions& options) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const Hid access(H5Pcreate(H5P_FILE_ACCESS), file), links(H5Pcreate(H5P_LINK_ACCESS), file);
  H5Pset_file_locking(access, false, true);  // Many clusters' file systems have no locks.
  H5Pset_elink_cb(
      links,
      [](const char*, const char*, const char*, const char*, unsigned*, hid_t, void*) -> herr_t {
        return -1;
      },
      nullptr);
  const Hid handle(H5Fopen(file.c_str(), H5F_ACC_RDONLY, access), file);

  const bool as_rows = options.dataset == "*" || options.dataset.ends_with("/*");
  std::string path = options.dataset.substr(0, options.dataset.size() - (as_rows ? 1 : 0));
  if (path.empty()) path = "/";
  const std::string subject = fmt::format("{} in {}", quote(path), file);
  const Hid object(H5Oopen(handle, path.c_str(), links), subject);
  const bool is_set = H5Iget_type(object) == H5I_DATASET;
  const std::vector<std::string> sets =
      is_set ? std::vector{path} : list_data_sets(object, subject);
  const auto read_sets =
      as_rows || (options.one_item && sets.size() == 1) ? read_as_rows : read_as_columns;
  return read_sets(is_set ? handle : object, sets, file, options);
}

}  // namespace modalfront::table
