# The design of Vatolkin and McKay (2022) on LMD-aligned: 1,575 tracks, 5 genres.
# 31 targets a class, 4,650 runs.
#
# The authors' tables are at zenodo.org/record/5651429. We have not run on them, and do not know
# their layout: arrange them as below, or change the names here.
#   labels.csv            id, genre, artist
#   GROUP.csv             id, then the group's features
#   GROUP_subgroups.csv   column, subgroup
# `modalfront synth --shape lmd DIR` writes generated tables in this layout.
# Then: modalfront run experiments/lmd.yaml --data-dir DIR
data:
  labels: {file: labels.csv, id: id, class: genre, block: artist}
  groups:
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
