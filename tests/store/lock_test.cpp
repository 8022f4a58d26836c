#include "store/lock.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "helpers.hpp"

namespace modalfront::store {

using namespace std::chrono_literals;

TEST_CASE("a second writer is refused, by any name, until the first is gone") {
  const made_up::Folder folder;
  {
    Writer first(folder / "s.h5", made_up::design());
    create_symlink(folder / "s.h5", folder / "link.h5");
    CHECK_THROWS_WITH(Writer(folder / "link.h5", made_up::design()),
                      ContainsSubstring("is being written by process"));
    CHECK(read_status(folder / "s.h5").writer.value().process == ::getpid());
    add_missing(first);
    std::move(first).finish();
  }
  CHECK(!read_status(folder / "s.h5").writer);
  CHECK(Writer(folder / "link.h5", made_up::design()).ledger().done() == 48);
}

TEST_CASE("the lock of a killed process on this host is taken without waiting") {
  const made_up::Folder folder;
  const Files files(folder / "s.h5");
  const pid_t child = ::fork();
  if (child == 0) {
    const Lock lock(files);
    std::raise(SIGKILL);
  }
  siginfo_t ended{};
  ::waitid(P_PID, child, &ended, WEXITED | WNOWAIT);  // It stays a zombie.
  REQUIRE(exists(files.lock));
  CHECK(!live_writer(files));
  CHECK(Lock(files, 24h).held());
  ::waitpid(child, nullptr, 0);
}

TEST_CASE("the lock of another host holds for as long as it is rewritten") {
  const made_up::Folder folder;
  const Files files(folder / "s.h5");
  const std::string owner = "node7 41 another-boot 12345\n0 0 ";
  overwrite(files.lock, owner + "0");
  {
    const std::jthread heart([&](const std::stop_token& stop) {
      for (int beat = 1; !stop.stop_requested(); ++beat) {
        std::fstream(files.lock) << owner << beat;
        std::this_thread::sleep_for(20ms);
      }
    });
    CHECK_THROWS_WITH(Lock(files, 24h), ContainsSubstring("process 41 on node7"));
  }
  CHECK(Lock(files, 150ms).held());
}

TEST_CASE("a writer whose lock was taken over changes nothing more") {
  const made_up::Folder folder;
  const Files files(folder / "s.h5");
  Writer frozen(files.store, made_up::design());
  add_missing(frozen, 1);
  const std::string before = contents(files.store);
  remove(files.lock);
  overwrite(files.lock, "node7 41 another-boot 12345\n");
  CHECK_THROWS_WITH(std::move(frozen).finish(), ContainsSubstring("taken over"));
  CHECK(contents(files.store) == before);
  CHECK(contents(files.lock).starts_with("node7"));
}

}  // namespace modalfront::store
