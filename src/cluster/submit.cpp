#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <system_error>

#include "cluster/command.hpp"
#include "cluster/meter.hpp"
#include "modalfront/cluster/job.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/store/writer.hpp"

namespace modalfront::cluster {
namespace {

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string script_of(const Job& job, const char* name) {
  // Installed, and then as built.
  const std::filesystem::path home = own_program().parent_path();
  std::vector folders{home.parent_path() / "share/modalfront/slurm", home / "slurm"};
  if (job.scripts) folders = {*job.scripts};
  for (const std::filesystem::path& folder : folders) {
    if (exists(folder / name)) return folder / name;
  }
  throw InputError("{} is not in {}. Name the folder that has it with the job's `scripts` key.",
                   name, folders[0].string());
}

void check_part(const Job& job, const JobPart& part) {
  const study::Design design = study::load_plan(part.experiment).design;
  store::check_can_write(part.store, design);
  for (std::uint32_t index = 1; job.array > 1 && index <= job.array; ++index) {
    store::check_can_write(store::Shard{index, job.array}.file_for(part.store), design);
  }
  store::require_writable_folder(part.report);
  for (const char* local : {"/tmp/", "/var/tmp/", "/dev/shm/"}) {
    if (!part.store.string().starts_with(local)) continue;
    say(fmt::format(
        "Warning: on most clusters each node has its own {}, so {} may go with the job.", local,
        part.store.string()));
  }
}

/// SLURM reads a log's whole path as a pattern, in which % and \ are special. One backslash turns
/// every % off, so such a log cannot carry the job's id.
std::string log_pattern(const std::string& path, bool array) {
  const char special = path.find('\\') == std::string::npos ? '%' : '\\';
  std::string pattern;
  for (const char letter : path) pattern.append(letter == special ? 2 : 1, letter);
  if (special == '%') pattern += array ? ".%A_%a" : ".%j";
  return pattern + ".log";
}

/// The start of both of an experiment's sbatch commands.
Command sbatch_for(const Job& job, const JobPart& part, std::string_view suffix, bool array) {
  const std::string name = part.store.stem().string().append(suffix);
  const std::filesystem::path folder = part.store.parent_path();
  Command command{"sbatch", "--parsable", "--job-name=" + name, "--chdir=" + folder.string(),
                  "--output=" + log_pattern(folder / name, array)};
  if (!job.partition.empty()) command.push_back("--partition=" + job.partition);
  if (!job.account.empty()) command.push_back("--account=" + job.account);
  if (!job.memory.empty()) command.push_back("--mem=" + job.memory);
  return command;
}

void add_script(Command& command, const Job& job, const char* name) {
  command.insert(command.end(), job.sbatch_options.begin(), job.sbatch_options.end());
  command.insert(command.end(), {script_of(job, name), "--program", own_program()});
  if (job.array > 1) command.insert(command.end(), {"--shards", std::to_string(job.array)});
  for (const std::string& line : job.setup) command.insert(command.end(), {"--setup", line});
}

long minutes_of(const Job& job) { return std::lround(std::ceil(job.seconds / 60)); }

Command run_command(const Job& job, const JobPart& part) {
  Command command = sbatch_for(job, part, "", job.array > 1);
  if (job.nodes) command.push_back(fmt::format("--nodes={}", *job.nodes));
  command.push_back(fmt::format("--ntasks={}", job.tasks));
  command.push_back(fmt::format("--cpus-per-task={}", job.cpus));
  command.push_back(fmt::format("--time={}", minutes_of(job)));
  // The warning may come a minute sooner still, which would waste much of a short job. That relies
  // on the run's own deadline.
  if (minutes_of(job) >= 30) command.emplace_back("--signal=B:USR1@120");
  if (job.array > 1) command.push_back(fmt::format("--array=1-{}", job.array));
  add_script(command, job, "run.sbatch");
  command.insert(command.end(),
                 {"--launcher", job.launcher, "--requeues", std::to_string(job.requeues),
                  part.experiment.experiment, part.store});
  if (const auto& folder = part.experiment.data_dir)
    command.insert(command.end(), {"--data-dir", *folder});
  for (const std::string& setting : part.experiment.overrides)
    command.push_back("--set=" + setting);
  return command;
}

Command report_command(const Job& job, const JobPart& part, const std::string& run_id) {
  Command command = sbatch_for(job, part, "-report", false);
  command.push_back(fmt::format("--time={}", std::min(minutes_of(job), 30L)));
  command.push_back("--dependency=afterok:" + run_id);
  add_script(command, job, "report.sbatch");
  command.insert(command.end(), {part.store, part.report});
  return command;
}

/// Returns the job's id.
std::string enqueue(const Command& command) {
  try {
    const std::string answer = output_of(command);
    return answer.substr(0, answer.find_first_of(";\n"));
  } catch (const std::system_error& error) {
    throw InputError("{}. Submit on a machine that has SLURM, or use `modalfront run` here.",
                     error.what());
  }
}

}  // namespace

void submit(const Job& job, bool dry_run) {
  for (const char* name : {"run.sbatch", "report.sbatch"}) script_of(job, name);
  for (const JobPart& part : job.parts) check_part(job, part);
  for (const JobPart& part : job.parts) {
    if (dry_run) {
      fmt::print("{}\n{}\n", shell_text(run_command(job, part)),
                 shell_text(report_command(job, part, "RUN_JOB_ID")));
      continue;
    }
    create_directories(part.store.parent_path());
    const std::string run_id = enqueue(run_command(job, part));
    fmt::print("Job {} computes {}\n", run_id, part.store.string());
    fmt::print("Job {} then writes {}\n", enqueue(report_command(job, part, run_id)),
               (part.report / "index.html").string());
  }
}

}  // namespace modalfront::cluster
