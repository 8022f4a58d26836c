#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace modalfront::table {

/// A window that moves over a file, so that a large one is never in memory. Gzip is unpacked.
class Input {
 public:
  /// Fills the window for the first time. Throws InputError, as do the other members.
  explicit Input(const std::filesystem::path& file);
  ~Input();

  /// From here on the window holds UTF-8 without a byte-order mark. Call before `consume`.
  void decode(const std::string& encoding);

  const std::string& name() const { return name_; }
  std::string_view window() const { return std::string_view(buffer_).substr(start_); }
  /// Whether the window reaches the end of the file.
  bool ended() const { return ended_; }
  void consume(std::size_t bytes) { start_ += bytes; }
  /// Widens the window, which voids views of it. False if it had ended.
  bool more();
  /// Widens the window to the end of the file.
  std::string_view rest(std::size_t limit);
  /// Roughly how many bytes are left, the window included.
  std::size_t remaining() const;

 private:
  struct State;
  void append(std::string_view bytes);

  std::unique_ptr<State> state_;
  std::string name_;
  std::string buffer_;
  std::size_t start_ = 0;
  bool ended_ = false;
};

/// No row of a text file is longer.
inline constexpr std::size_t max_row_bytes = std::size_t{64} << 20U;

}  // namespace modalfront::table
