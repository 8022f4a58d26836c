#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// Lets the caller of a long task stop it, and carry on later with the same result.
struct Control {
  /// A checkpoint of this task to start from, or empty.
  std::string resume;
  /// Asked after each evaluation, so it must be cheap. When true, `save` gets a checkpoint.
  std::function<bool()> wants_checkpoint;
  /// Takes opaque bytes for `resume`, and says whether to go on.
  std::function<bool(std::string)> save;
};

/// Turns tasks into results, on one thread. It keeps what it prepared for the last class and split,
/// so tasks that share those are cheapest one after another.
class Runner {
 public:
  /// The plan must outlive the runner. Runners may share it.
  explicit Runner(const Plan& plan);
  ~Runner();

  /// Nothing if `control.save` said to stop.
  std::optional<Result> run(const Task& task, const Control& control = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace modalfront::study
