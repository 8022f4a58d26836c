// NumPy's .npy format, versions 1 to 3.
#include <unicode/unistr.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "table/builder.hpp"
#include "table/formats.hpp"

namespace modalfront::table {
namespace {

struct ArrayHeader {
  char kind = 'f';
  std::size_t item_bytes = 0;
  bool big_endian = false;
  bool by_column = false;
  std::size_t rows = 0, columns = 1;
};

/// Valid until the input next widens.
std::string_view take_bytes(Input& input, std::size_t count) {
  while (input.window().size() < count) {
    if (!input.more()) throw InputError("{} is cut short; write it again", input.name());
  }
  const std::string_view bytes = input.window().substr(0, count);
  input.consume(count);
  return bytes;
}

std::uint64_t load_bits(std::string_view bytes, bool big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bits = (bits << 8U) | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return bits;
}

/// What follows 'key': in the header's Python dictionary.
std::string_view value_of(std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  return colon == std::string_view::npos ? "" : trim(dictionary.substr(colon + 1));
}

std::optional<std::size_t> take_count(std::string_view& text) {
  std::size_t count = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(stop - text.data());
  return count;
}

void read_element_type(std::string_view type, const std::string& file, ArrayHeader& header) {
  if (type.size() > 3 && type[0] != '[') {
    header.big_endian = type[1] == '>';
    header.kind = type[2];
    type.remove_prefix(3);
    header.item_bytes = std::min<std::size_t>(take_count(type).value_or(0), max_row_bytes) *
                        (header.kind == 'U' ? 4 : 1);
  }
  const std::size_t size = header.item_bytes;
  const bool word = (header.kind == 'U' || header.kind == 'S') && size > 0 && size < (1U << 20U);
  const bool whole = std::string_view("iub").find(header.kind) != std::string_view::npos;
  if (word ||
      (std::has_single_bit(size) && size <= 8 && (whole || (header.kind == 'f' && size > 1))))
    return;
  throw InputError(
      "{} holds objects, records or another type that is not read; save array.astype(float), "
      "or array.astype(str) for labels",
      file);
}

ArrayHeader read_array_header(Input& input, bool vector_is_row) {
  const bool first_version = take_bytes(input, 8)[6] == 1;
  const std::size_t length = load_bits(take_bytes(input, first_version ? 2 : 4), false);
  if (length > (1U << 20U)) throw InputError("{} has a header of over 1 MB", input.name());
  const std::string_view dictionary = take_bytes(input, length);
  ArrayHeader header;
  read_element_type(value_of(dictionary, "descr"), input.name(), header);
  header.by_column = value_of(dictionary, "fortran_order").starts_with("True");

  std::string_view shape = value_of(dictionary, "shape");
  const std::string_view shown = shape = shape.substr(0, shape.find(')'));
  std::vector<std::size_t> sizes;
  while (!shape.empty()) {
    shape.remove_prefix(std::min(shape.find_first_not_of("(, L"), shape.size()));
    const auto size = take_count(shape);
    if (!size) break;
    if (sizes.empty() || *size != 1) sizes.push_back(*size);
  }
  if (sizes.empty() || sizes.size() > 2 || !shape.empty() || std::ranges::count(sizes, 0) > 0) {
    throw InputError(
        "{} has the shape {}; it must be items by features, as array.reshape(len(array), -1) "
        "makes it",
        input.name(), quote(std::string(shown) + ')'));
  }
  header.rows = sizes[0];
  if (sizes.size() == 2) header.columns = sizes[1];
  if (sizes.size() == 1 && vector_is_row) std::swap(header.rows, header.columns);
  check_shape(input.name(), header.rows, header.columns);
  return header;
}

double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? std::numeric_limits<double>::infinity() : no_number;
  return (bits >> 15U) != 0 ? -size : size;
}

std::string decode_word(std::string_view bytes, const ArrayHeader& header) {
  if (header.kind == 'S') return std::string(bytes.substr(0, bytes.find('\0')));
  icu::UnicodeString text;
  for (; !bytes.empty(); bytes.remove_prefix(4)) {
    const auto letter = static_cast<UChar32>(load_bits(bytes.substr(0, 4), header.big_endian));
    if (letter != 0) text.append(letter);
  }
  std::string word;
  return text.toUTF8String(word);
}

void add_element(Builder& builder, std::size_t column, std::string_view bytes,
                 const ArrayHeader& header) {
  if (header.kind == 'U' || header.kind == 'S')
    return builder.add(column, decode_word(bytes, header));
  const std::uint64_t bits = load_bits(bytes, header.big_endian);
  if (header.kind == 'i') {
    const std::size_t spare = 64 - 8 * bytes.size();
    builder.add_whole(column, static_cast<std::int64_t>(bits << spare) >> spare);
  } else if (header.kind != 'f') {
    builder.add_whole(column, bits);
  } else if (bytes.size() == 8) {
    builder.add(column, std::bit_cast<double>(bits));
  } else {
    builder.add(column, bytes.size() == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                          : from_half(bits));
  }
}

}  // namespace

Table read_npy(Input& input, const ReadOptions& options) {
  const ArrayHeader header = read_array_header(input, options.one_item);
  const std::size_t bytes = header.rows * header.columns * header.item_bytes;
  if (input.ended() && input.window().size() < bytes) take_bytes(input, bytes);
  Builder builder(input.name(), std::vector<std::string>(header.columns), options);
  if (options.names_only) return builder.finish();
  builder.expect(std::min(header.rows, 2 * input.remaining() / header.columns));
  for (std::size_t row = 0; row < header.rows; ++row) builder.begin_row(row + 1);
  const auto [outer, inner] = header.by_column ? std::pair(header.columns, header.rows)
                                               : std::pair(header.rows, header.columns);
  for (std::size_t i = 0; i < outer; ++i) {
    for (std::size_t j = 0; j < inner; ++j) {
      add_element(builder, header.by_column ? i : j, take_bytes(input, header.item_bytes), header);
    }
  }
  return builder.finish();
}

}  // namespace modalfront::table
