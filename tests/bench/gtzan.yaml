# G. Tzanetakis's 1,000 clips in ten genres, with one table of audio features cut into four groups.
data:
  labels: {file: gtzan/features_30_sec.csv, id: filename, class: label}
  groups:
    mfcc_means: {file: gtzan/features_30_sec.csv, id: filename, columns: ["mfcc*_mean"]}
    mfcc_variances: {file: gtzan/features_30_sec.csv, id: filename, columns: ["mfcc*_var"]}
    spectrum:
      file: gtzan/features_30_sec.csv
      id: filename
      columns: ["spectral_*", "rolloff_*", "zero_crossing_*"]
    music:
      file: gtzan/features_30_sec.csv
      id: filename
      columns: ["chroma_*", "rms_*", "harmony_*", "perceptr_*", tempo]
