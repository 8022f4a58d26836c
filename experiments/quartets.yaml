# Which extractor tells Haydn, Mozart and Beethoven apart? 363 string-quartet movements, from the
# DIDONE project's benchmark (MIT licence).
#
# Put the four tables, as they are, in DIR/quartets. They are in
# github.com/DIDONEproject/music_symbolic_features, under features/quartets.
# Then: modalfront run experiments/quartets.yaml --data-dir DIR
#
# Each table has a path such as .../quartets/haydn/op33n1-04.mid, which holds the composer, the work
# and the movement.
data:
  labels:
    file: quartets/jsymbolic-mid.csv
    id: {column: 1, pattern: &movement 'quartets/(.+)\.\w+$'}
    class: {column: 1, pattern: 'quartets/([^/]+)/'}
    block: {column: 1, pattern: 'quartets/([^/]+/[^-.]+)'}  # The work.
  groups:
    jsymbolic:
      file: quartets/jsymbolic-mid.csv
    music21_kern:
      file: quartets/music21-krn.csv
      id: {column: FileName_0, pattern: *movement}
      # Three instrument flags, set in all 71 Beethoven files and in 2 others: a trace of how the
      # scores were encoded, not of the music.
      except: [I1_40, I1_41, I1_42]
    music21_midi:
      file: quartets/music21-mid.csv
      id: {column: FileName_0, pattern: *movement}
    musif:
      file: quartets/musif-krn.csv
      id: {column: FileName, pattern: *movement}
      except: [Id, WindowId]  # Id counts the rows, which are sorted by composer.
