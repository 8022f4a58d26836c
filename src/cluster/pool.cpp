#include "cluster/pool.hpp"

#include <utility>

namespace modalfront::cluster {

Pool::Pool(unsigned threads, std::function<Work()> make_work, double checkpoint_every)
    : make_work_(std::move(make_work)), checkpoint_every_(checkpoint_every), working_(threads) {
  try {
    while (threads_.size() < threads) threads_.emplace_back([this] { work_until_stopped(); });
  } catch (...) {
    give({{}, true});
    throw;
  }
}

Pool::~Pool() { give({{}, true}); }

void Pool::give(Order order) {
  const std::lock_guard held(mutex_);
  for (store::Checkpoint& task : order.tasks) {
    waiting_.push_back(std::move(task));
    has_work_.notify_one();
  }
  if (!order.stop) return;
  stopping_ = true;
  has_work_.notify_all();
}

Report Pool::take(std::chrono::microseconds patience) {
  std::unique_lock held(mutex_);
  has_news_.wait_for(held, patience, [&] { return !report_.empty(); });
  return std::exchange(report_, {});
}

void Pool::work_until_stopped() {
  Work work;
  std::unique_lock held(mutex_);
  for (;;) {
    has_work_.wait(held, [&] { return stopping_ || !waiting_.empty(); });
    if (stopping_) break;
    store::Checkpoint start = std::move(waiting_.front());
    waiting_.pop_front();
    held.unlock();
    auto record = attempt(work, std::move(start));
    held.lock();
    if (record) report_.records.push_back(std::move(*record));
    ++report_.released;
    has_news_.notify_one();
  }
  report_.last = --working_ == 0;
  has_news_.notify_one();
}

std::optional<store::Record> Pool::attempt(Work& work, store::Checkpoint start) {
  using Clock = std::chrono::steady_clock;
  auto saved = Clock::now();
  const study::Control control{
      .resume = std::move(start.state),
      .wants_checkpoint = [&] { return stopping_ || Clock::now() - saved > checkpoint_every_; },
      .save =
          [&](std::string state) {
            saved = Clock::now();
            const std::lock_guard held(mutex_);
            report_.records.emplace_back(store::Checkpoint{start.task, std::move(state)});
            has_news_.notify_one();
            return !stopping_;
          }};
  try {
    if (!work) work = make_work_();
    return work(start.task, control);
  } catch (const std::exception& error) {
    work = nullptr;  // It may have been left half prepared.
    return store::Failure{start.task, error.what()};
  }
}

}  // namespace modalfront::cluster
