# Which describes a genre better: what a model hears in a track, or how well known its artist is?
# 1,285 tracks of the Free Music Archive (Defferrard et al., 2017; CC BY 4.0), in eight genres.
#
# Put these files, as they are, in DIR/fma:
#   fma_small.csv       from github.com/Yuzper/BachelorProjectMusic
#   swooshstreams.csv   from github.com/djswoosh/Music-Recommendation-Engine-using-FMA-Dataset
# Then: modalfront run experiments/fma.yaml --data-dir DIR
data:
  labels:
    file: fma/fma_small.csv
    id: Song ID
    class: Genre
    block: Artist ID  # The artist_* columns would give the genre away if an artist were in two folds.
  missing_items: drop  # Most of the archive's tracks have no descriptors.
  groups:
    model: {file: fma/swooshstreams.csv, id: track_id, except: ["artist_*", "song_*"]}
    cultural: {file: fma/swooshstreams.csv, id: track_id, columns: ["artist_*", "song_*"]}
