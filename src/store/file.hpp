#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace modalfront::store {

/// Every file of one store.
struct Files {
  /// Links are followed, so that all the names of a store lead to one lock and one journal.
  explicit Files(const std::filesystem::path& given);

  std::string name;  ///< As the user gave it.
  std::filesystem::path store;
  std::filesystem::path journal;
  std::filesystem::path lock;
  std::filesystem::path draft;  ///< The next version of `store`, while it is written.

  /// An empty file, such as mktemp leaves, is no store yet.
  bool has_store() const;
};

/// An open file. Its calls throw std::system_error, naming the file.
class File {
 public:
  File(const std::filesystem::path& path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  std::string read_all();
  void write(std::string_view bytes);
  void rewind();
  /// Returns once what was written would survive a loss of power.
  void sync();

 private:
  [[noreturn]] void fail(std::string_view verb) const;

  std::filesystem::path path_;
  int descriptor_;
};

/// Nothing if there is no such file.
std::optional<std::string> read_if_present(const std::filesystem::path& path);

/// Makes a draft durable, with the permissions of the file that it is to replace.
void finish_draft(const std::filesystem::path& draft, const std::filesystem::path& file);

/// Makes the creation or renaming of `file` durable, where the file system can.
void sync_folder_of(const std::filesystem::path& file);

}  // namespace modalfront::store
