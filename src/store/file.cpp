#include "store/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "modalfront/core/error.hpp"

namespace modalfront::store {

Files::Files(const std::filesystem::path& given) : name(given.string()) {
  std::error_code error;
  if (!given.empty()) store = weakly_canonical(absolute(given), error);
  if (error) throw InputError("cannot reach {}: {}", name, error.message());
  if (!store.has_filename() || (exists(store) && !is_regular_file(store))) {
    throw InputError("'{}' is not a file. Name a store, such as results.h5.", name);
  }
  journal = store.string() + ".journal";
  lock = store.string() + ".lock";
  draft = store.string() + ".draft";
}

bool Files::has_store() const { return exists(store) && file_size(store) > 0; }

File::File(const std::filesystem::path& path, int flags)
    : path_(path), descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail((flags & O_CREAT) != 0 ? "create" : "open");
}

File::~File() { ::close(descriptor_); }

void File::fail(std::string_view verb) const {
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          fmt::format("cannot {} {}", verb, path_.string()));
}

std::string File::read_all() {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) fail("read");
  // Files under /proc give no size.
  std::string bytes(status.st_size > 0 ? status.st_size : 4096, '\0');
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = ::read(descriptor_, &bytes[filled], bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail("read");
    if (count > 0) filled += count;
  }
  bytes.resize(filled);
  return bytes;
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail("write");
    if (count > 0) bytes.remove_prefix(count);
  }
}

void File::rewind() {
  if (::lseek(descriptor_, 0, SEEK_SET) != 0) fail("write");
}

void File::sync() {
  if (::fdatasync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

std::optional<std::string> read_if_present(const std::filesystem::path& path) {
  try {
    return File(path, O_RDONLY).read_all();
  } catch (const std::system_error& error) {
    // A file can also go while it is read: on NFS, and under /proc.
    const int code = error.code().value();
    if (code == ENOENT || code == ESTALE || code == ESRCH) return std::nullopt;
    throw;
  }
}

void finish_draft(const std::filesystem::path& draft, const std::filesystem::path& file) {
  File(draft, O_WRONLY).sync();
  std::error_code ignored;  // Some file systems have no permissions to keep.
  if (exists(file)) permissions(draft, status(file).permissions(), ignored);
}

void sync_folder_of(const std::filesystem::path& file) {
  File(file.parent_path(), O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace modalfront::store
