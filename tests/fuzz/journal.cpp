// A libFuzzer harness for the journal's reader; journal.py builds and runs it.
//
// A fuzzer cannot guess a checksum, so each input is used three ways.
#include "store/journal.hpp"

#include <cstdlib>
#include <fstream>

#include "store/archive.hpp"
#include "support/made_up.hpp"

namespace {

using namespace modalfront;

const store::Ledger empty(made_up::design());
const std::uint64_t key = store::journal_key(empty.design());

store::Record record_at(std::size_t position) { return made_up::result(empty.tasks()[position]); }

const std::string intact = store::make_frame(store::encode(record_at(0)), key) +
                           store::make_frame(store::encode(record_at(40)), key);

void require(bool condition) {
  if (!condition) std::abort();
}

/// As a record behind a true checksum: it is refused, or else understood to the last byte.
void try_as_payload(std::string_view bytes) {
  store::Ledger ledger = empty;
  try {
    require(store::replay(store::make_frame(bytes, key), ledger) == 0);
  } catch (const std::invalid_argument&) {
    return;
  } catch (const cereal::Exception&) {
    return;
  }
  require(store::encode(store::decode<store::Record>(bytes)) == bytes);
}

/// As rubbish on both sides of two records, which must both be found.
void try_as_rubbish(const std::string& bytes) {
  store::Ledger ledger = empty;
  store::replay(bytes + intact + bytes, ledger);
  require(ledger.done() == 2);
}

/// As damage laid over those records: whatever is still found must be true.
void try_as_damage(std::string_view bytes) {
  std::string damaged = intact;
  const std::size_t start = bytes.empty() ? 0 : static_cast<unsigned char>(bytes[0]) * 4;
  for (std::size_t i = 1; i < bytes.size() && start + i < damaged.size(); ++i) {
    damaged[start + i] = static_cast<char>(damaged[start + i] ^ bytes[i]);
  }
  store::Ledger ledger = empty;
  require((store::replay(damaged, ledger) == 0) == (damaged == intact));
  for (const study::Result& result : std::move(ledger).results().results) {
    require(store::encode(result) == store::encode(made_up::result(result.task)));
  }
}

}  // namespace

/// Seeds the corpus, in the current folder, with a record of each kind.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const study::Task& task = empty.tasks()[1];
  int number = 0;
  for (const store::Record& record :
       {record_at(0), record_at(30), record_at(40), store::Record(store::Failure{task, "why"}),
        store::Record(store::Checkpoint{task, "state"})}) {
    std::ofstream("seed" + std::to_string(++number), std::ios::binary) << store::encode(record);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string bytes(data, size);
  try_as_payload(bytes);
  try_as_rubbish(bytes);
  try_as_damage(bytes);
  return 0;
}
