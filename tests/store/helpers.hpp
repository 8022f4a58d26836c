#pragma once

#include <fstream>

#include "modalfront/core/error.hpp"
#include "modalfront/store/read.hpp"
#include "modalfront/store/writer.hpp"
#include "store/archive.hpp"
#include "store/file.hpp"
#include "support/catch.hpp"
#include "support/made_up.hpp"

namespace modalfront::store {

inline std::string contents(const std::filesystem::path& path) {
  return read_if_present(path).value();
}

inline void overwrite(const std::filesystem::path& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

inline void add_missing(Writer& writer, std::size_t most = -1) {
  for (const std::size_t position : writer.ledger().missing()) {
    if (most-- == 0) return;
    writer.add(made_up::result(writer.ledger().tasks()[position]));
  }
}

inline void write_whole(const std::filesystem::path& path, const study::Design& design,
                        Shard shard = {}) {
  Writer writer(path, design, shard);
  add_missing(writer);
  std::move(writer).finish();
}

/// Every field of every result is what was put in.
inline bool all_true(const study::Results& results) {
  return std::ranges::all_of(results.results, [](const study::Result& result) {
    return encode(result) == encode(made_up::result(result.task));
  });
}

}  // namespace modalfront::store
