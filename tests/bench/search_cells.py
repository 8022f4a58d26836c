"""The cells that searches are judged on. No search is tuned on their data sets.

Every search gets 2,550 forests a run, and three runs a cell: repetition r is on split r, so that
each item is tested once. A cell's figure is the mean of its runs, and the tests are two-sided
signed-rank tests over the cells. All searches are compared on importance; `grouped` and
`published` are also compared on redundancy.

A search is judged once. Before changing one, name a new seed and new cells of gtzan.
"""

from pathlib import Path

HERE = Path(__file__).resolve().parent
EXPERIMENTS = {
    "fma-audio": HERE.parents[1] / "experiments/fma-audio.yaml",
    "quartets": HERE.parents[1] / "experiments/quartets.yaml",
    "gtzan": HERE / "gtzan.yaml",
}
REPETITIONS = (1, 2, 3)
SEED = 2  # Of the folds, the training rows, the forests and our searches.

# fma-audio has two classes, so Rock would be Hip-Hop's problem again.
CELLS = [
    *(("fma-audio", "Hip-Hop", group) for group in ("audio", "model", "cultural", "listeners")),
    *(
        ("quartets", composer, group)
        for composer in ("haydn", "mozart", "beethoven")
        for group in ("jsymbolic", "music21_kern", "music21_midi", "musif")
    ),
    *(("gtzan", genre, "mfcc_means") for genre in ("classical", "disco", "metal", "rock")),
    *(("gtzan", genre, "mfcc_variances") for genre in ("blues", "country", "pop", "reggae")),
    *(("gtzan", genre, "spectrum") for genre in ("blues", "hiphop", "jazz")),
    *(("gtzan", genre, "music") for genre in ("hiphop", "jazz", "metal")),
]
