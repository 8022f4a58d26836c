#include "cluster/world.hpp"

#include <mpi.h>

#include <limits>
#include <list>
#include <thread>

#include "cluster/cores.hpp"
#include "cluster/environment.hpp"
#include "modalfront/core/error.hpp"

namespace modalfront::cluster {
namespace {

bool launched_with_others() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const auto size = environment_number(name)) return *size > 1;
  }
  const bool several = environment_number("SLURM_STEP_NUM_TASKS").value_or(2) > 1;
  if (environment_number("PMIX_RANK")) return several;
  // Task 0 carries on alone, since it may be an interactive shell that is running this.
  if (several && environment_number("SLURM_PROCID").value_or(0) > 0) {
    throw InputError(
        "srun started several copies that cannot reach one another. Use `srun --mpi=pmix` or "
        "`mpirun`.");
  }
  return false;
}

bool is_done(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

bool sleep_until_done(MPI_Request& request, bool (*give_up)() = nullptr) {
  Backoff backoff(std::chrono::milliseconds(5));
  while (!is_done(request)) {
    if (give_up != nullptr && give_up()) return false;
    std::this_thread::sleep_for(backoff.next(false));
  }
  return true;
}

}  // namespace

struct World::Transfers {
  struct Transfer {
    Message message;
    MPI_Request request = MPI_REQUEST_NULL;
  };
  std::list<Transfer> outgoing;
  std::list<Transfer> incoming;
};

World::World() {
  if (!launched_with_others()) return;
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  transfers_ = std::make_unique<Transfers>();
}

World::~World() = default;

unsigned World::default_threads() const {
  const CoreSet own = own_cores();
  if (!transfers_) return cluster::default_threads({&own, 1}, 0);
  MPI_Comm host = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  int place = 0;
  int neighbours = 0;
  MPI_Comm_rank(host, &place);
  MPI_Comm_size(host, &neighbours);
  std::vector<CoreSet> all(neighbours);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, host);
  MPI_Comm_free(&host);
  return cluster::default_threads(all, place);
}

std::vector<unsigned> World::gather(unsigned own) const {
  std::vector<unsigned> all(rank_ == 0 ? size_ : 0, own);
  if (transfers_) MPI_Gather(&own, 1, MPI_UNSIGNED, all.data(), 1, MPI_UNSIGNED, 0, MPI_COMM_WORLD);
  return all;
}

void World::broadcast(std::string& bytes) const {
  if (!transfers_) return;
  std::uint64_t size = bytes.size();
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD, &request);
  sleep_until_done(request);
  bytes.resize(size);
  broadcast(std::as_writable_bytes(std::span(bytes)));
}

void World::broadcast(std::span<std::byte> bytes) const {
  // MPI counts in ints.
  constexpr std::size_t piece = 1 << 24;
  while (transfers_ && !bytes.empty()) {
    const std::size_t size = std::min(piece, bytes.size());
    MPI_Bcast(bytes.data(), static_cast<int>(size), MPI_BYTE, 0, MPI_COMM_WORLD);
    bytes = bytes.subspan(size);
  }
}

void World::leave(bool (*give_up)()) {
  if (!transfers_) return;
  for (auto& transfer : transfers_->outgoing) {
    if (!sleep_until_done(transfer.request, give_up)) return;
  }
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  if (!sleep_until_done(request, give_up)) return;
  MPI_Finalize();
  transfers_.reset();
}

void World::send(int to, std::string bytes) {
  if (bytes.size() > std::numeric_limits<int>::max()) {
    throw std::length_error("a message between ranks is over 2 GB");
  }
  auto& [message, request] = transfers_->outgoing.emplace_back();
  message.bytes = std::move(bytes);
  MPI_Isend(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, to, 0,
            MPI_COMM_WORLD, &request);
}

std::vector<Message> World::receive() {
  std::vector<Message> messages;
  if (!transfers_) return messages;
  auto& [outgoing, incoming] = *transfers_;
  outgoing.remove_if([](auto& transfer) { return is_done(transfer.request); });

  // A probe looks first and moves messages along afterwards, so only a second miss means none.
  for (int misses = 0; misses < 2;) {
    int found = 0;
    MPI_Message handle = MPI_MESSAGE_NULL;
    MPI_Status status;
    MPI_Improbe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &handle, &status);
    misses = found != 0 ? 0 : misses + 1;
    if (found == 0) continue;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    auto& [message, request] = incoming.emplace_back();
    message = {status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Imrecv(message.bytes.data(), size, MPI_BYTE, &handle, &request);
  }

  std::vector<int> held_up;
  for (auto transfer = incoming.begin(); transfer != incoming.end();) {
    const int from = transfer->message.from;
    if (std::ranges::count(held_up, from) == 0 && is_done(transfer->request)) {
      messages.push_back(std::move(transfer->message));
      transfer = incoming.erase(transfer);
    } else {
      held_up.push_back(from);
      ++transfer;
    }
  }
  return messages;
}

bool World::busy() const {
  return transfers_ && !(transfers_->outgoing.empty() && transfers_->incoming.empty());
}

}  // namespace modalfront::cluster
