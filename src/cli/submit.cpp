#include "cli/commands.hpp"
#include "modalfront/cluster/job.hpp"

namespace modalfront::cli {

void add_submit(CLI::App& app) {
  struct Arguments {
    std::string job;
    bool dry_run = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand("submit", "Check a job file and hand it to SLURM");
  command.footer("Example: modalfront submit jobs/small.yaml --dry-run");
  command.add_option("JOB", arguments->job, "The job file")->required();
  command.add_flag("--dry-run", arguments->dry_run, "Check, and print the sbatch commands instead");
  command.callback(
      [arguments] { cluster::submit(cluster::read_job(arguments->job), arguments->dry_run); });
}

}  // namespace modalfront::cli
