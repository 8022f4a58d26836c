#include "cluster/cores.hpp"
#include "cluster/queue.hpp"
#include "modalfront/cluster/duration.hpp"
#include "modalfront/core/error.hpp"
#include "support/catch.hpp"
#include "support/made_up.hpp"

namespace modalfront::cluster {

TEST_CASE("the longest go first, and a class, split and repetition stay together") {
  const store::Ledger ledger(made_up::design(3));
  std::vector<Pending> pending;
  for (const std::size_t position : ledger.missing()) {
    const study::Task& task = ledger.tasks()[position];
    pending.push_back({position, task.kind == study::TaskKind::permutation ? 0.1 : task.split});
  }
  std::string order;
  for (const Pending& entry : in_working_order(pending, ledger)) {
    const study::Task& task = ledger.tasks()[entry.position];
    order += fmt::format("{}{}{}{} ", task.class_name[0], task.split,
                         "rnp"[static_cast<int>(task.kind)], task.repetition);
  }
  CHECK(order.starts_with("F3r1 F3r1 F3r2 F3r2 F3r3 F3r3 F3n1 F3n1 F3p1 F3p1 x3r1 "));
  CHECK(order.ends_with("x1r3 x1n1 x1n1 x1p1 x1p1 "));
}

TEST_CASE("only short tasks are held in reserve, and none at the end") {
  CHECK(tasks_to_hold(5, 1000, 4) == 1);
  CHECK(tasks_to_hold(0.05, 1000, 4) == 2);
  CHECK(tasks_to_hold(0, 1000, 4) == 17);
  CHECK(tasks_to_hold(0.05, 4, 4) == 1);
}

TEST_CASE("ranks divide the cores that they share, and keep those that they are pinned to") {
  const std::vector<CoreSet> unpinned(3, 0xff);
  CHECK(share_of_cores(unpinned, 0) == 3);
  CHECK(share_of_cores(unpinned, 2) == 2);
  const std::vector<CoreSet> sockets{0x0f, 0xf0, 0x0f};
  CHECK(share_of_cores(sockets, 0) == 2);
  CHECK(share_of_cores(sockets, 1) == 4);
  CHECK(share_of_cores(std::vector<CoreSet>(3, 1), 2) == 1);
}

TEST_CASE("times are read with units, or as SLURM writes them") {
  CHECK(parse_duration("90") == 90);
  CHECK(parse_duration("0.5s") == 0.5);
  CHECK(parse_duration("1h30m") == 5400);
  CHECK(parse_duration("10:00") == 600);
  CHECK(parse_duration("12:00:30") == 43230);
  CHECK(parse_duration("1-12") == 129600);
  CHECK(parse_duration("2-00:01") == 172860);
  for (const char* bad : {"", "0", "-5", "1h30", "5x", "1:", "h", "nan", "inf", "1e9", "1:-2"}) {
    CHECK_THROWS_AS(parse_duration(bad), InputError);
  }
  CHECK(format_duration(0.44) == "0.4 s");
  CHECK(format_duration(7199) == "2 h 0 min");
}

TEST_CASE("a shard is I/N") {
  CHECK(store::Shard::parse("2/8").file_for("a/b.h5") == "a/b.shard-2-of-8.h5");
  for (const char* bad : {"0/4", "5/4", "1", "1/", "/2", "1/2x", "-1/2", "1/99999999999"}) {
    CHECK_THROWS_AS(store::Shard::parse(bad), InputError);
  }
}

}  // namespace modalfront::cluster
