// The real scheduler and store around tasks that are made up, so that tests can have them cost
// nothing, wait or throw.
//
// Usage: made_up_run STORE [KEY=NUMBER]...
#include <fmt/format.h>
#include <sys/resource.h>

#include <map>
#include <thread>

#include "modalfront/cluster/run.hpp"
#include "support/made_up.hpp"

int main(int argc, char** argv) try {
  using namespace modalfront;
  std::map<std::string, std::uint32_t> option{{"repetitions", 2}, {"columns", 70}, {"points", 3},
                                              {"threads", 1},     {"sleep_ms", 0}, {"values", 10},
                                              {"failing", 0}};
  for (const std::string argument : std::span(argv, argc).subspan(2)) {
    const std::size_t equals = argument.find('=');
    option.at(argument.substr(0, equals)) = std::stoul(argument.substr(equals + 1));
  }
  const std::uint32_t columns = option.at("columns");
  const std::uint32_t points = option.at("points");
  const std::uint32_t failing = option.at("failing");
  const std::uint32_t values = option.at("values");
  const std::chrono::milliseconds sleep(option.at("sleep_ms"));

  cluster::Computation computation;
  computation.load = [&] {
    study::Plan plan{made_up::design(option.at("repetitions"), columns),
                     Eigen::MatrixXd(values, 1)};
    for (std::uint32_t i = 0; i < values; ++i) plan.values(i, 0) = i;
    return plan;
  };
  computation.estimate = [&](const auto&, auto tasks) {
    return std::vector(tasks.size(), std::chrono::duration<double>(sleep).count());
  };
  computation.make_work = [&](const study::Plan& plan) -> cluster::Work {
    for (std::uint32_t i = 0; i < values; ++i) {
      if (plan.values(i, 0) != i) throw std::runtime_error("the values did not arrive whole");
    }
    return [&](const study::Task& task, const study::Control&) {
      std::this_thread::sleep_for(sleep);
      if (task.repetition == failing) throw std::runtime_error("told to fail");
      return made_up::result(task, columns, points);
    };
  };

  cluster::RunOptions options;
  options.store = argv[1];
  options.threads = option.at("threads");
  const auto outcome = cluster::run(computation, options);
  if (!outcome) return 0;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("peak_kilobytes {}\n", usage.ru_maxrss);
  return static_cast<int>(outcome->ending);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
