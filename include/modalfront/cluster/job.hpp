#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/study/load.hpp"

namespace modalfront::cluster {

/// One experiment of a job. Its paths are absolute.
struct JobPart {
  study::LoadOptions experiment;
  std::filesystem::path store;
  std::filesystem::path report;
};

/// Where and how to run. The resources are those of each experiment's allocation, and of each
/// element of an array.
struct Job {
  std::vector<JobPart> parts;
  std::optional<std::uint32_t> nodes;
  std::uint32_t tasks = 1;
  std::uint32_t cpus = 1;  ///< For each task.
  std::string memory;      ///< For each node, as SLURM writes it; empty for the site's default.
  double seconds = 3600;
  std::string partition;
  std::string account;
  std::uint32_t array = 1;
  std::string launcher = "srun";
  std::uint32_t requeues = 20;
  std::vector<std::string> setup;           ///< Lines of shell.
  std::vector<std::string> sbatch_options;  ///< Passed on as they are.
  /// The folder of run.sbatch and report.sbatch; unset, the program's own.
  std::optional<std::filesystem::path> scripts;
};

/// Throws InputError, with the file, line and key.
Job read_job(const std::filesystem::path& file);

/// Checks every experiment, store and folder, and only then queues each experiment's run and the
/// report that depends on it. A dry run prints the commands instead, and changes nothing.
void submit(const Job& job, bool dry_run);

}  // namespace modalfront::cluster
