#include "store/journal.hpp"

#include "helpers.hpp"

namespace modalfront::store {
namespace {

/// A run, a null run and a permutation task.
struct SmallJournal {
  Ledger empty{made_up::design()};
  std::string bytes;
  std::vector<std::size_t> ends;

  SmallJournal() {
    for (const std::size_t position : {0, 30, 40}) {
      const Record record = made_up::result(empty.tasks()[position]);
      bytes += make_frame(encode(record), journal_key(empty.design()));
      ends.push_back(bytes.size());
    }
  }

  /// How many results survive in `damaged`, all of which must be true.
  std::size_t survivors(const std::string& damaged, std::size_t& lost_bytes) const {
    Ledger ledger = empty;
    lost_bytes = replay(damaged, ledger);
    const study::Results read = std::move(ledger).results();
    REQUIRE(all_true(read));
    return read.results.size();
  }
};

}  // namespace

TEST_CASE("a journal cut at any offset keeps the records before, and those appended after") {
  const SmallJournal journal;
  for (std::size_t cut = 0; cut <= journal.bytes.size(); ++cut) {
    const std::size_t whole = std::ranges::upper_bound(journal.ends, cut) - journal.ends.begin();
    const std::string start = journal.bytes.substr(0, cut);
    std::size_t lost = 0;
    REQUIRE(journal.survivors(start, lost) == whole);
    REQUIRE(lost == cut - (whole == 0 ? 0 : journal.ends[whole - 1]));
    REQUIRE(journal.survivors(start + journal.bytes, lost) == 3);
  }
}

TEST_CASE("any flipped bit costs one record, and is noticed") {
  const SmallJournal journal;
  for (std::size_t bit = 0; bit < 8 * journal.bytes.size(); ++bit) {
    std::string damaged = journal.bytes;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
    std::size_t lost = 0;
    REQUIRE(journal.survivors(damaged, lost) == 2);
    REQUIRE(lost > 0);
  }
}

TEST_CASE("the journal of other settings gives nothing") {
  const SmallJournal journal;
  study::Design other = made_up::design();
  other.settings[1].value = "2501";
  Ledger ledger(other);
  CHECK(replay(journal.bytes, ledger) == journal.bytes.size());
  CHECK(ledger.done() == 0);
}

TEST_CASE("a record is decoded only from exactly its bytes") {
  const std::string bytes = encode(Record(made_up::result(list_tasks(made_up::design())[0])));
  CHECK(encode(decode<Record>(bytes)) == bytes);
  CHECK_THROWS(decode<Record>(bytes + '\0'));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    REQUIRE_THROWS(decode<Record>(bytes.substr(0, size)));
  }
}

}  // namespace modalfront::store
