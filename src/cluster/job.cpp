#include "modalfront/cluster/job.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <set>

#include "modalfront/cluster/duration.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"
#include "study/config.hpp"

namespace modalfront::cluster {
namespace {

using study::config::Node;

std::filesystem::path path_in(const std::filesystem::path& folder, const Node& node) {
  const std::string& text = node.text();
  if (text.empty()) node.must_be("a path");
  const char* home = std::getenv("HOME");
  if (home != nullptr && text.starts_with("~/")) return home + text.substr(1);
  // Only the folder is resolved: an experiment that is a link finds its data beside the link.
  const std::filesystem::path path = folder / text;
  return weakly_canonical(path.parent_path()) / path.filename();
}

JobPart read_part(const Node& node, const std::filesystem::path& folder) {
  node.allow({"file", "store", "report", "data_dir", "set"});
  JobPart part;
  part.experiment.experiment = path_in(folder, node.at("file"));
  part.store = path_in(folder, node.at("store"));
  const Node* report = node.find("report");
  part.report = report != nullptr ? path_in(folder, *report)
                                  : (part.store.parent_path() / part.store.stem()) += "-report";
  if (const Node* data = node.find("data_dir")) part.experiment.data_dir = path_in(folder, *data);
  if (const Node* set = node.find("set")) part.experiment.overrides = set->texts();
  return part;
}

/// A bare number is refused: SLURM would take minutes, and `run --time-limit` seconds.
double read_time(const Node& node) {
  try {
    if (node.text().find_first_not_of("0123456789.") != std::string::npos) {
      return parse_duration(node.text());
    }
  } catch (const InputError&) {
    // The complaint below has the line.
  }
  node.must_be("a time such as 30m, 12h, 12:00:00 or 2-00:00:00");
}

/// In whole megabytes, since SLURM takes no fractions.
std::string read_memory(const Node& node) {
  const std::string& text = node.text();
  double amount = 0;
  const char* rest = std::from_chars(text.data(), text.data() + text.size(), amount).ptr;
  const std::string unit = table::loose(rest);
  for (const char* letter : {"m", "g", "t"}) {
    const bool fits =
        unit.starts_with(letter) && std::set<std::string>{"", "b", "ib"}.contains(unit.substr(1));
    if (fits && amount > 0 && amount < 1e9) return fmt::format("{:.0f}M", std::ceil(amount));
    amount *= 1024;
  }
  node.must_be("an amount with its unit, such as 500M or 4G");
}

}  // namespace

Job read_job(const std::filesystem::path& file) {
  const Node root = study::config::load(file);
  if (root.find("data") != nullptr) {
    root.fail("is an experiment, not a job. A job file lists it under `experiments`.");
  }
  root.allow({"experiments", "nodes", "tasks", "cpus", "memory", "time", "partition", "account",
              "array", "launcher", "requeues", "setup", "sbatch", "scripts"});
  const std::filesystem::path folder = absolute(file).parent_path();
  Job job;

  std::set<std::filesystem::path> outputs;
  for (const Node& node : root.at("experiments").items()) {
    const JobPart& part = job.parts.emplace_back(read_part(node, folder));
    if (!outputs.insert(part.store).second || !outputs.insert(part.report).second) {
      node.fail("needs a store and a report of its own");
    }
  }
  if (job.parts.empty()) root.at("experiments").fail("must not be empty");

  const auto count = [&](const char* key, std::uint32_t least, std::uint32_t usual) {
    const Node* node = root.find(key);
    return node != nullptr ? static_cast<std::uint32_t>(node->whole(least, 100'000)) : usual;
  };
  if (root.find("nodes") != nullptr) job.nodes = count("nodes", 1, 1);
  job.tasks = count("tasks", job.nodes.value_or(1), job.nodes.value_or(1));
  job.cpus = count("cpus", 1, job.cpus);
  job.array = count("array", 1, job.array);
  job.requeues = count("requeues", 0, job.requeues);
  if (const Node* node = root.find("memory")) job.memory = read_memory(*node);
  if (const Node* node = root.find("time")) job.seconds = read_time(*node);
  if (const Node* node = root.find("partition")) job.partition = node->text();
  if (const Node* node = root.find("account")) job.account = node->text();
  if (const Node* node = root.find("launcher")) {
    job.launcher = node->choice({"srun", "mpirun"}) == 0 ? "srun" : "mpirun";
  }
  if (const Node* node = root.find("setup")) job.setup = node->texts();
  if (const Node* node = root.find("scripts")) job.scripts = path_in(folder, *node);
  if (const Node* node = root.find("sbatch")) {
    for (const Node& option : node->items()) {
      const std::string& text = option.text();
      if (!text.starts_with("--") || text.find(' ') < text.find('=')) {
        option.must_be("one long option, such as --qos=short");
      }
      job.sbatch_options.push_back(text);
    }
  }
  return job;
}

}  // namespace modalfront::cluster
