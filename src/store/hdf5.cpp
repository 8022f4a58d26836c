#include "store/hdf5.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <utility>

namespace modalfront::store::h5 {
namespace {

template <class Code>
Code check(Code code) {
  if (code >= 0) return code;
  const int cause = errno;
  std::string innermost = "HDF5 failed";
  const auto keep_first = [](unsigned depth, const H5E_error2_t* entry, void* text) -> herr_t {
    if (depth == 0 && entry->desc != nullptr) *static_cast<std::string*>(text) = entry->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &innermost);
  throw Error(innermost, cause);
}

Handle file_access() {
  // After a failed write, HDF5's own clean-up at exit crashes on the file that it could not close.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  // A published store never changes, so it needs no flock, which many file systems lack.
  check(H5Pset_file_locking(access, false, true));
  // Whole chunks are read and written once each.
  check(H5Pset_cache(access, 0, 1, 0, 1));
  return access;
}

Handle text_type(std::size_t width) {
  Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, std::max<std::size_t>(width, 1)));
  check(H5Tset_strpad(type, H5T_STR_NULLPAD));
  check(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

Handle column_type(const Column& column) {
  if (column.kind == Kind::text) return text_type(column.width);
  if (column.kind == Kind::real) {
    return Handle(H5Tcopy(column.width == 4 ? H5T_IEEE_F32LE : H5T_IEEE_F64LE));
  }
  if (column.width == 1) return Handle(H5Tcopy(H5T_STD_U8LE));
  return Handle(H5Tcopy(column.width == 4 ? H5T_STD_U32LE : H5T_STD_U64LE));
}

Handle row_type(std::span<const Column> columns) {
  std::size_t width = 0;
  for (const Column& column : columns) width += column.width;
  Handle type(H5Tcreate(H5T_COMPOUND, width));
  std::size_t offset = 0;
  for (const Column& column : columns) {
    check(H5Tinsert(type, column.name, offset, column_type(column)));
    offset += column.width;
  }
  return type;
}

Handle stored_row_type(hid_t set, std::span<Column> columns) {
  const Handle stored(H5Dget_type(set));
  for (Column& column : columns) {
    const int member = H5Tget_member_index(stored, column.name);
    if (member < 0) throw Error(std::string("a table lacks its column ") + column.name, 0);
    if (column.kind != Kind::text) continue;
    column.width = H5Tget_size(Handle(H5Tget_member_type(stored, member)));
  }
  return row_type(columns);
}

std::size_t chunk_rows(std::size_t rows, std::size_t width) {
  constexpr std::size_t chunk_bytes = 1 << 18;
  return std::max<std::size_t>(1, std::min(rows, chunk_bytes / width));
}

Handle create_set(hid_t file, const char* name, hid_t type, std::size_t rows, std::size_t width) {
  const bool table = H5Tget_class(type) == H5T_COMPOUND;
  const int rank = table ? 1 : 2;
  const std::array<hsize_t, 2> shape{rows, width};
  const std::array<hsize_t, 2> chunk{chunk_rows(rows, width), width};
  const Handle creation(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_obj_track_times(creation, false));
  if (rows > 0) {
    check(H5Pset_chunk(creation, rank, chunk.data()));
    if (table) check(H5Pset_shuffle(creation));
    check(H5Pset_deflate(creation, 1));
    check(H5Pset_fletcher32(creation));
  }
  const Handle space(H5Screate_simple(rank, shape.data(), nullptr));
  return Handle(H5Dcreate2(file, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
}

/// Rows, and for a matrix its width; for a table, 1.
std::array<hsize_t, 2> shape_of(hid_t set) {
  const Handle space(H5Dget_space(set));
  const int rank = check(H5Sget_simple_extent_ndims(space));
  std::array<hsize_t, 2> shape{0, 1};
  if (rank <= 2) check(H5Sget_simple_extent_dims(space, shape.data(), nullptr));
  if (rank < 1 || rank > 2 || shape[1] == 0) throw Error("a table has the wrong shape", 0);
  return shape;
}

/// Some whole rows, as they lie in memory and in the file.
std::pair<Handle, Handle> select_rows(hid_t set, std::size_t first, std::size_t count) {
  const std::array<hsize_t, 2> start{first, 0};
  const std::array<hsize_t, 2> shape{count, shape_of(set)[1]};
  Handle in_file(H5Dget_space(set));
  check(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr));
  Handle in_memory(H5Screate_simple(H5Sget_simple_extent_ndims(in_file), shape.data(), nullptr));
  return {std::move(in_memory), std::move(in_file)};
}

void write_scalar(hid_t file, const char* name, hid_t type, const void* value) {
  const Handle space(H5Screate(H5S_SCALAR));
  const Handle attribute(H5Acreate2(file, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, type, value));
}

Handle open_scalar(hid_t file, const char* name) {
  Handle attribute(H5Aopen(file, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) {
    throw Error(std::string(name) + " is not a single value", 0);
  }
  return attribute;
}

}  // namespace

Handle::Handle(hid_t id) : id_(check(id)) {}

Handle::~Handle() {
  if (id_ >= 0) H5Idec_ref(id_);
}

void Handle::close() { check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

Handle create_file(const std::filesystem::path& path) {
  const Handle access = file_access();
  // The oldest layout in which all metadata is checksummed, whichever HDF5 writes it.
  check(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  check(H5Pset_obj_track_times(creation, false));
  errno = 0;
  return Handle(H5Fcreate(path.c_str(), H5F_ACC_EXCL, creation, access));
}

void close_file(Handle& file) {
  // On a full disk the flush fails where closing alone often does not.
  check(H5Fflush(file, H5F_SCOPE_GLOBAL));
  file.close();
}

bool is_hdf5(const std::filesystem::path& path) {
  std::string signature(8, '\0');
  std::ifstream(path, std::ios::binary).read(signature.data(), 8);
  return signature == "\x89HDF\r\n\x1a\n";
}

Handle open_file(const std::filesystem::path& path) {
  return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, file_access()));
}

bool has_attribute(hid_t file, const char* name) { return check(H5Aexists(file, name)) > 0; }

void write_attribute(hid_t file, const char* name, std::uint32_t value) {
  write_scalar(file, name, H5T_STD_U32LE, &value);
}

void write_attribute(hid_t file, const char* name, const std::string& value) {
  write_scalar(file, name, text_type(value.size()), value.c_str());
}

std::uint32_t read_number_attribute(hid_t file, const char* name) {
  std::uint32_t value = 0;
  check(H5Aread(open_scalar(file, name), H5T_STD_U32LE, &value));
  return value;
}

std::string read_text_attribute(hid_t file, const char* name) {
  const Handle attribute = open_scalar(file, name);
  std::string value(H5Tget_size(Handle(H5Aget_type(attribute))), '\0');
  check(H5Aread(attribute, text_type(value.size()), value.data()));
  return value;
}

RowWriter::RowWriter(hid_t file, const char* name, std::size_t rows,
                     std::span<const Column> columns)
    : type_(row_type(columns)),
      width_(H5Tget_size(type_)),
      set_(create_set(file, name, type_, rows, width_)),
      chunk_(chunk_rows(rows, width_) * width_) {}

RowWriter::RowWriter(hid_t file, const char* name, std::size_t rows, std::size_t width)
    : type_(H5Tcopy(H5T_STD_U8LE)),
      width_(std::max<std::size_t>(width, 1)),
      set_(create_set(file, name, type_, rows, width_)),
      chunk_(chunk_rows(rows, width_) * width_) {}

void RowWriter::flush() {
  const std::size_t rows = std::exchange(filled_, 0) / width_;
  if (rows == 0) return;
  const auto [in_memory, in_file] = select_rows(set_, written_, rows);
  check(H5Dwrite(set_, type_, in_memory, in_file, H5P_DEFAULT, chunk_.data()));
  written_ += rows;
  std::ranges::fill(chunk_, '\0');
}

void RowWriter::close() {
  flush();
  set_.close();
}

RowReader::RowReader(hid_t file, const char* name, std::span<Column> columns)
    : set_(H5Dopen2(file, name, H5P_DEFAULT)),
      type_(stored_row_type(set_, columns)),
      rows_(shape_of(set_)[0]),
      width_(shape_of(set_)[1] * H5Tget_size(type_)) {}

RowReader::RowReader(hid_t file, const char* name)
    : set_(H5Dopen2(file, name, H5P_DEFAULT)),
      type_(H5Tcopy(H5T_STD_U8LE)),
      rows_(shape_of(set_)[0]),
      width_(shape_of(set_)[1]) {}

void RowReader::fill() {
  if (read_ == rows_) throw Error("a table has too few rows", 0);
  const std::size_t rows = chunk_rows(rows_ - read_, width_);
  chunk_.resize(rows * width_);
  const auto [in_memory, in_file] = select_rows(set_, read_, rows);
  check(H5Dread(set_, type_, in_memory, in_file, H5P_DEFAULT, chunk_.data()));
  read_ += rows;
  used_ = 0;
}

}  // namespace modalfront::store::h5
