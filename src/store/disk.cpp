#include "store/disk.hpp"

#include <unistd.h>

#include <system_error>

#include "modalfront/core/error.hpp"
#include "modalfront/core/version.hpp"
#include "modalfront/store/read.hpp"
#include "modalfront/store/status.hpp"
#include "store/format.hpp"
#include "store/hdf5.hpp"
#include "store/journal.hpp"
#include "store/settings.hpp"

namespace modalfront::store {
namespace {

void require_hdf5(const Files& files) {
  if (::access(files.store.c_str(), R_OK) != 0) {
    throw InputError("cannot read {}: {}", files.name, std::generic_category().message(errno));
  }
  if (!h5::is_hdf5(files.store)) {
    throw InputError(
        "{} is not a store: it is no HDF5 file. Name one that `run` made, or a new one.",
        files.name);
  }
}

Loaded read_file(const Files& files) {
  const h5::Handle file = h5::open_file(files.store);
  if (!h5::has_attribute(file, format_attribute)) {
    throw InputError("{} is an HDF5 file, but not a store. Name one that `run` made, or a new one.",
                     files.name);
  }
  const std::uint32_t format = format_of(file);
  const std::string writer = h5::read_text_attribute(file, version_attribute);
  if (format > format_version) {
    throw InputError(
        "{} has format {}, from modalfront {}. This is modalfront {}, which reads formats up to "
        "{}: upgrade it.",
        files.name, format, writer, version(), format_version);
  }
  const Shard shard{h5::read_number_attribute(file, "shard"),
                    h5::read_number_attribute(file, "shards")};
  if (shard.index < 1 || shard.index > shard.count) throw std::invalid_argument("no such shard");
  Loaded loaded{.ledger = Ledger(read_design(file), shard), .same_version = writer == version()};
  read_tasks(file, loaded.ledger);
  if (loaded.same_version) read_checkpoints(file, loaded.ledger);
  return loaded;
}

void write_file(const std::filesystem::path& path, const Ledger& ledger) {
  try {
    h5::Handle file = h5::create_file(path);
    h5::write_attribute(file, format_attribute, format_version);
    h5::write_attribute(file, version_attribute, std::string(version()));
    h5::write_attribute(file, "data_fingerprint",
                        fmt::format("{:016x}", fingerprint(ledger.design().settings, "data.")));
    h5::write_attribute(file, "shard", ledger.shard().index);
    h5::write_attribute(file, "shards", ledger.shard().count);
    write_design(file, ledger.design());
    write_tasks(file, ledger);
    write_checkpoints(file, ledger);
    h5::close_file(file);
  } catch (const h5::Error& error) {
    if (error.cause == 0) throw;
    throw std::system_error(error.cause, std::generic_category(), "cannot write " + path.string());
  }
}

}  // namespace

std::uint32_t format_of(hid_t file) { return h5::read_number_attribute(file, format_attribute); }

Loaded load(const Files& files) {
  // The journal comes first: a writer removes it only after publishing all that it holds.
  const auto journal = read_if_present(files.journal);
  require_hdf5(files);
  try {
    Loaded loaded = read_file(files);
    loaded.has_journal = journal.has_value();
    if (journal) loaded.damaged_bytes = replay(*journal, loaded.ledger, loaded.same_version);
    return loaded;
  } catch (const InputError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(
        "{} is damaged ({}). Restore it from a copy, or move it away and run the experiment again.",
        files.name, error.what());
  }
}

void publish(const Files& files, const Lock& lock, const Ledger& ledger) {
  lock.verify();
  std::filesystem::remove(files.draft);
  try {
    write_file(files.draft, ledger);
    finish_draft(files.draft, files.store);
    lock.verify();
    std::filesystem::rename(files.draft, files.store);
  } catch (...) {
    if (lock.held()) ::unlink(files.draft.c_str());
    throw;
  }
  sync_folder_of(files.store);
}

Status read_status(const std::filesystem::path& store) {
  const Files files(store);
  auto writer = live_writer(files);
  Loaded loaded = load(files);
  return {std::move(loaded.ledger), loaded.damaged_bytes, std::move(writer)};
}

study::Results read_results(const std::filesystem::path& store) {
  return load(Files(store)).ledger.results();
}

}  // namespace modalfront::store
