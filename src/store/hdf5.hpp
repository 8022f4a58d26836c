// Flat tables in HDF5. A table is a struct with a `columns` member that names each field once;
// writing and reading both follow from that.
//
// Text has a fixed width, that of the column's longest value, because HDF5 neither compresses nor
// checksums variable-length strings. So every byte of a store is under some checksum.
#pragma once

#include <hdf5.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace modalfront::store::h5 {

/// Thrown when HDF5 fails. `cause` is errno at that moment.
struct Error : std::runtime_error {
  Error(const std::string& what, int number) : std::runtime_error(what), cause(number) {}
  int cause;
};

/// Owns any kind of HDF5 identifier.
class Handle {
 public:
  explicit Handle(hid_t id);
  Handle(Handle&& other) noexcept : id_(other.id_) { other.id_ = H5I_INVALID_HID; }
  ~Handle();

  operator hid_t() const { return id_; }
  /// Closing is when buffered writes fail, and the destructor cannot say so.
  void close();

 private:
  hid_t id_;
};

Handle create_file(const std::filesystem::path& path);
void close_file(Handle& file);
bool is_hdf5(const std::filesystem::path& path);
Handle open_file(const std::filesystem::path& path);

bool has_attribute(hid_t file, const char* name);
void write_attribute(hid_t file, const char* name, std::uint32_t value);
void write_attribute(hid_t file, const char* name, const std::string& value);
std::uint32_t read_number_attribute(hid_t file, const char* name);
std::string read_text_attribute(hid_t file, const char* name);

enum class Kind : std::uint8_t { whole, real, text };

struct Column {
  const char* name;
  Kind kind;
  std::size_t width;  ///< In bytes.
};

/// Writes a data set a row at a time, holding one chunk in memory.
class RowWriter {
 public:
  /// A table.
  RowWriter(hid_t file, const char* name, std::size_t rows, std::span<const Column> columns);
  /// A matrix of bytes.
  RowWriter(hid_t file, const char* name, std::size_t rows, std::size_t width);

  /// The next row, zeroed, to be filled in.
  char* next() {
    if (filled_ == chunk_.size()) flush();
    filled_ += width_;
    return &chunk_[filled_ - width_];
  }
  void close();

 private:
  void flush();

  Handle type_;
  std::size_t width_;
  Handle set_;
  std::vector<char> chunk_;
  std::size_t filled_ = 0;
  std::size_t written_ = 0;
};

/// Reads a data set a row at a time.
class RowReader {
 public:
  /// A table. Sets the widths of the text columns.
  RowReader(hid_t file, const char* name, std::span<Column> columns);
  /// A matrix of bytes.
  RowReader(hid_t file, const char* name);

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return width_; }
  const char* next() {
    if (used_ == chunk_.size()) fill();
    used_ += width_;
    return &chunk_[used_ - width_];
  }

 private:
  void fill();

  Handle set_;
  Handle type_;
  std::size_t rows_;
  std::size_t width_;
  std::vector<char> chunk_;
  std::size_t used_ = 0;
  std::size_t read_ = 0;
};

template <class Field>
constexpr bool is_text = std::is_same_v<Field, std::string>;

template <class Row>
std::vector<Column> columns_of() {
  std::vector<Column> columns;
  Row{}.columns([&]<class Field>(const char* name, Field&) {
    static_assert(is_text<Field> || std::is_unsigned_v<Field> || std::is_floating_point_v<Field>);
    if constexpr (is_text<Field>) {
      columns.push_back({name, Kind::text, 1});
    } else {
      columns.push_back(
          {name, std::is_unsigned_v<Field> ? Kind::whole : Kind::real, sizeof(Field)});
    }
  });
  return columns;
}

/// `produce(emit)` calls `emit(row)` for each row. It runs twice: to measure, and to write.
template <class Row, class Produce>
void write_table(hid_t file, const char* name, Produce produce) {
  std::vector<Column> columns = columns_of<Row>();
  std::size_t rows = 0;
  produce([&](Row row) {
    ++rows;
    Column* column = columns.data();
    row.columns([&]<class Field>(const char*, Field& field) {
      if constexpr (is_text<Field>) column->width = std::max(column->width, field.size());
      ++column;
    });
  });
  RowWriter writer(file, name, rows, columns);
  produce([&](Row row) {
    char* at = writer.next();
    const Column* column = columns.data();
    row.columns([&]<class Field>(const char*, Field& field) {
      if constexpr (is_text<Field>) {
        field.copy(at, field.size());
      } else {
        std::memcpy(at, &field, sizeof field);
      }
      at += column++->width;
    });
  });
  writer.close();
}

/// Calls `consume(row)` for each row. Columns are found by name.
template <class Row, class Consume>
void read_table(hid_t file, const char* name, Consume consume) {
  std::vector<Column> columns = columns_of<Row>();
  RowReader reader(file, name, columns);
  Row row;
  for (std::size_t i = 0; i < reader.rows(); ++i) {
    const char* at = reader.next();
    const Column* column = columns.data();
    row.columns([&]<class Field>(const char*, Field& field) {
      if constexpr (is_text<Field>) {
        const std::string_view padded(at, column->width);
        field = padded.substr(0, padded.find_last_not_of('\0') + 1);
      } else {
        std::memcpy(&field, at, sizeof field);
      }
      at += column++->width;
    });
    consume(row);
  }
}

}  // namespace modalfront::store::h5
