#include "modalfront/study/example.hpp"

#include <fmt/ranges.h>

#include <unistd.h>

#include <fstream>

#include "modalfront/core/error.hpp"
#include "modalfront/table/read.hpp"

namespace modalfront::study {
namespace {

constexpr std::string_view demo_design = R"(  groups:
    audio: {file: audio.csv, id: id}
    model: {file: model.csv, id: id}
    symbolic: {file: symbolic.csv, id: id}
    covers: {file: covers.csv, id: id}
    playlists: {file: playlists.csv, id: id}
    lyrics: {file: lyrics.csv, id: id}
# Much shorter searches than the default of 50 subsets, 2500 generations and 10 repetitions.
search: {population: 20, generations: 200, repetitions: 3}
)";

constexpr std::string_view paper_design = R"(  groups:
    audio: {file: audio.csv, id: id, subgroups: {file: audio_subgroups.csv}}
    model: {file: model.csv, id: id, subgroups: {file: model_subgroups.csv}}
    symbolic: {file: symbolic.csv, id: id, subgroups: {file: symbolic_subgroups.csv}}
    covers: {file: covers.csv, id: id}
    playlists: {file: playlists.csv, id: id}
    lyrics: {file: lyrics.csv, id: id}
studies:
  - {name: importance, kind: importance}
  - {name: importance_without_playlists, kind: importance, without: [playlists]}
  - {name: redundancy, kind: redundancy, without: [playlists]}
  - name: subgroups
    kind: importance
    targets: [audio/low_level, audio/semantic, audio/complexity,
              model/instruments, model/moods, model/various,
              symbolic/pitch, symbolic/melodic, symbolic/chords, symbolic/rhythm, symbolic/tempo,
              symbolic/instrument_presence, symbolic/instruments, symbolic/texture, symbolic/dynamics]
search: {population: 50, generations: 2500, repetitions: 10, mutation: published, strength: 64}
)";

std::string example_experiment(data::Shape shape, Seed seed,
                               const std::vector<std::string>& truth) {
  return fmt::format(
      "# GENERATED DATA (seed {}): no real music is behind these tables.\n#\n"
      "# The planted truth:\n# - {}\n"
      "data:\n  generated: true\n  labels: {{file: labels.csv, id: id, {}, block: artist}}\n{}",
      seed, fmt::join(truth, "\n# - "),
      shape == data::Shape::slac ? "class: subgenre, parent: genre" : "class: genre",
      shape == data::Shape::demo ? demo_design : paper_design);
}

/// By way of another name, so that no reader and no other rank sees half a file.
void write_whole_file(const std::filesystem::path& path, const std::string& content) {
  const std::filesystem::path partial = fmt::format("{}.{}.partial", path.string(), getpid());
  std::ofstream out(partial, std::ios::binary);
  out << content;
  out.close();
  if (!out) {
    std::error_code ignored;
    remove(partial, ignored);
    throw std::runtime_error(fmt::format("cannot write {}", path.string()));
  }
  rename(partial, path);
}

}  // namespace

std::filesystem::path write_example(data::Shape shape, Seed seed,
                                    const std::filesystem::path& folder) {
  auto [files, truth] = data::synthesise(shape, seed);
  files.push_back({"experiment.yaml", example_experiment(shape, seed, truth)});
  std::erase_if(files, [&](const data::TextFile& file) {
    const std::filesystem::path path = folder / file.name;
    if (!exists(path)) return false;
    if (file_size(path) == file.content.size() && table::read_text(path, SIZE_MAX) == file.content)
      return true;
    throw InputError("{} exists with other content; choose another folder, or remove this one",
                     path.string());
  });
  std::error_code error;
  create_directories(folder, error);
  if (error) throw InputError("cannot make the folder {}: {}", folder.string(), error.message());
  for (const data::TextFile& file : files) write_whole_file(folder / file.name, file.content);
  return folder / "experiment.yaml";
}

}  // namespace modalfront::study
