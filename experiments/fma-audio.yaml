# Hip-Hop against Rock from the sound, a model's descriptors, the artist's fame and the listeners.
# 470 tracks of the Free Music Archive (Defferrard et al., 2017; CC BY 4.0).
#
# Put these files, as they are, in DIR/fma. Each is in a repository on github.com:
#   fma_small.csv            Yuzper/BachelorProjectMusic
#   fma_features.csv         mdeff/ntds_2017, under data
#   swooshstreams.csv        djswoosh/Music-Recommendation-Engine-using-FMA-Dataset
#   fma-rock-vs-hiphop.csv   Technocolabs100/Mini-Project-Classify-Song-Genres-from-Audio-Data
# Then: modalfront run experiments/fma-audio.yaml --data-dir DIR
data:
  labels: {file: fma/fma_small.csv, id: Song ID, class: Genre, block: Artist ID}
  missing_items: drop
  groups:
    audio: {file: fma/fma_features.csv, id: track_id}
    model: {file: fma/swooshstreams.csv, id: track_id, except: ["artist_*", "song_*"]}
    cultural: {file: fma/swooshstreams.csv, id: track_id, columns: ["artist_*", "song_*"]}
    listeners:
      file: fma/fma-rock-vs-hiphop.csv
      id: track_id
      columns: [comments, favorites, interest, listens]
