# The design of McKay and Fujinaga (2008) on SAC: 250 tracks, 5 genres and 10 sub-genres, and every
# combination of symbolic, audio and cultural features in a 10-fold cross-validation.
#
# We have not run on the authors' tables: arrange them as below, or change the names here.
#   labels.csv   id, genre, subgenre, artist
#   GROUP.csv    id, then the group's features
# `modalfront synth --shape slac DIR` writes generated tables in this layout; its playlists stand
# in for the paper's cultural features, which came from web searches.
# Then: modalfront run experiments/sac.yaml --data-dir DIR
#
# The paper does not say that it kept an artist's tracks in one fold. Without `block`, a model can
# recognise the artist in place of the genre, and accuracies are higher.
data:
  labels: {file: labels.csv, id: id, class: subgenre, parent: genre, block: artist}
  groups:
    symbolic: {file: symbolic.csv, id: id}
    audio: {file: audio.csv, id: id}
    cultural: {file: playlists.csv, id: id}
studies:
  - {name: combinations, kind: combinations, classifier: auto, folds: 10}
