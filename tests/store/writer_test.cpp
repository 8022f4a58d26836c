#include <thread>

#include "helpers.hpp"
#include "modalfront/store/merge.hpp"

namespace modalfront::store {

TEST_CASE("a finished store is one file, which gives back the design and every result in order") {
  const made_up::Folder folder;
  study::Design design = made_up::design();
  if (GENERATE(false, true)) design.experiment.search.strength.reset();
  write_whole(folder / "s.h5", design);
  CHECK(folder.files() == 1);

  const study::Results read = read_results(folder / "s.h5");
  CHECK(encode(read.design) == encode(design));
  CHECK(std::ranges::equal(read.results, list_tasks(design), {}, &study::Result::task));
  CHECK(all_true(read));
}

TEST_CASE("tables longer than a chunk come back whole") {
  const made_up::Folder folder;
  write_whole(folder / "s.h5", made_up::design(1000));
  const study::Results read = read_results(folder / "s.h5");
  CHECK(read.results.size() == 12'024);
  CHECK(all_true(read));
}

TEST_CASE("results, failures and checkpoints outlive their writer, finished or not") {
  const made_up::Folder folder;
  const std::string state("\0state\0\0", 8);
  {
    Writer writer(folder / "s.h5", made_up::design());
    add_missing(writer, 5);
    const auto tasks = writer.ledger().tasks();
    writer.add(Failure{tasks[40], "no luck"});
    writer.add(Checkpoint{tasks[6], "an older and longer state"});
    writer.add(Checkpoint{tasks[6], state});
    writer.add(Checkpoint{tasks[30], "a longer state"});
    if (GENERATE(false, true)) std::move(writer).finish();
  }
  Writer writer(folder / "s.h5", made_up::design());
  using Texts = std::map<std::size_t, std::string>;
  CHECK(writer.ledger().done() == 5);
  CHECK(writer.ledger().failures() == Texts{{40, "no luck"}});
  CHECK(writer.ledger().checkpoints() == Texts{{6, state}, {30, "a longer state"}});

  add_missing(writer);
  const Ledger whole = std::move(writer).finish();
  CHECK(whole.failures().size() + whole.checkpoints().size() == 0);
  CHECK(folder.files() == 1);
}

TEST_CASE("the HDF5 file is published while the writer goes on") {
  const made_up::Folder folder;
  Writer writer(folder / "s.h5", made_up::design(), {}, std::chrono::milliseconds(0));
  const auto empty = contents(folder / "s.h5");
  add_missing(writer, 1);
  for (int i = 0; i < 3000 && contents(folder / "s.h5") == empty; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  copy_file(folder / "s.h5", folder / "copy.h5");
  add_missing(writer);
  std::move(writer).finish();
  CHECK(read_results(folder / "copy.h5").results.size() == 1);
  CHECK(read_results(folder / "s.h5").results.size() == 48);
}

TEST_CASE("a store grows, and does not shrink") {
  const made_up::Folder folder;
  {
    Writer killed(folder / "s.h5", made_up::design(2));
    add_missing(killed);
  }
  CHECK_THROWS_WITH(Writer(folder / "s.h5", made_up::design(1)),
                    ContainsSubstring("repetition 2 of study 'main'"));
  study::Design more = made_up::design(3);
  more.settings.push_back({"studies.new.kind", "importance"});
  CHECK(Writer(folder / "s.h5", more).ledger().missing().size() == 12);
  CHECK(read_results(folder / "s.h5").results.size() == 48);
}

TEST_CASE("other data or settings are refused by name, and the store is left as it was") {
  const made_up::Folder folder;
  write_whole(folder / "s.h5", made_up::design());
  const std::string before = contents(folder / "s.h5");
  study::Design other = made_up::design();
  other.settings[1].value = "99";
  other.settings.push_back({"data.groups.new", "2e"});
  CHECK_THROWS_WITH(Writer(folder / "s.h5", other),
                    ContainsSubstring("search.generations: 2500 in") &&
                        ContainsSubstring("99 in the experiment") &&
                        ContainsSubstring("data.groups.new: absent in"));
  CHECK(contents(folder / "s.h5") == before);
  CHECK(folder.files() == 1);
}

TEST_CASE("a damaged HDF5 file is refused, or reads true") {
  const made_up::Folder folder;
  write_whole(folder / "s.h5", made_up::design());
  const std::string intact = contents(folder / "s.h5");
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::string bytes = intact;
    const std::size_t at = random.below(bytes.size());
    bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.below(8)));
    if (trial % 10 == 0) bytes.resize(at);
    overwrite(folder / "bad.h5", bytes);
    try {
      const study::Results read = read_results(folder / "bad.h5");
      REQUIRE((read.results.size() == 48 && all_true(read)));
      REQUIRE(encode(read.design) == encode(made_up::design()));
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > 100);
}

TEST_CASE("a journal without its store serves the same experiment and no other") {
  const made_up::Folder folder;
  {
    Writer killed(folder / "s.h5", made_up::design());
    add_missing(killed, 7);
  }
  remove(folder / "s.h5");
  study::Design other = made_up::design();
  other.settings[0].value = "20";
  CHECK_THROWS_WITH(Writer(folder / "s.h5", other), ContainsSubstring("s.h5.journal is left"));
  CHECK(Writer(folder / "s.h5", made_up::design()).ledger().done() == 7);
}

TEST_CASE("shards are even, keep their tasks as a study grows, and merge into the whole") {
  const made_up::Folder folder;
  const std::vector parts{folder / "1.h5", folder / "2.h5", folder / "3.h5"};
  write_whole(parts[0], made_up::design(3), {1, 3});
  CHECK(Writer(parts[0], made_up::design(30), {1, 3}).ledger().missing().size() == 12 * 27 / 3);
  std::size_t done = 0;
  for (std::uint32_t i = 0; i < 3; ++i) {
    write_whole(parts[i], made_up::design(30), {i + 1, 3});
    done += read_results(parts[i]).results.size();
  }
  CHECK(done == 384);

  // What the output holds is kept, and the largest design wins.
  write_whole(folder / "all.h5", made_up::design(1));
  CHECK(merge(std::span(parts).first(2), folder / "all.h5").done() < 384);
  CHECK(merge(std::span(parts).last(1), folder / "all.h5").done() == 384);
  CHECK(all_true(read_results(folder / "all.h5")));
}

TEST_CASE("stores that disagree are not merged") {
  const made_up::Folder folder;
  write_whole(folder / "a.h5", made_up::design());
  study::Design design = made_up::design();
  study::Result result = made_up::result(list_tasks(design)[0]);
  result.seconds += 1;
  const auto merged = [&] {
    Writer(folder / "b.h5", design).add(result);
    return merge(std::vector{folder / "a.h5", folder / "b.h5"}, folder / "all.h5");
  };
  SECTION("times may differ") { CHECK(merged().done() == 48); }
  SECTION("on a setting") {
    design.settings[0].value = "20";
    CHECK_THROWS_WITH(merged(), ContainsSubstring("data.groups.a"));
    CHECK(!exists(folder / "all.h5"));
  }
  SECTION("on a result") {
    result.front[0].subset.flip(3);
    CHECK_THROWS_WITH(merged(), ContainsSubstring("different results for repetition 1"));
    CHECK(!exists(folder / "all.h5"));
  }
}

}  // namespace modalfront::store
