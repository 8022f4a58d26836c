"""The cells that searches are judged on. No search is tuned on their data sets.

Every search gets 2,550 forests a run, and three runs a cell: repetition r is on split r, so that
each item is tested once. A cell's figure is the mean of its runs, and the tests are two-sided
signed-rank tests over the cells. All searches are compared on importance; `grouped` and
`published` are also compared on redundancy.
"""

from pathlib import Path

HERE = Path(__file__).resolve().parent
EXPERIMENTS = {
    "fma-audio": HERE.parents[1] / "experiments/fma-audio.yaml",
    "quartets": HERE.parents[1] / "experiments/quartets.yaml",
    "gtzan": HERE / "gtzan.yaml",
}
REPETITIONS = (1, 2, 3)

# fma-audio has two classes, so Rock would be Hip-Hop's problem again.
CELLS = [
    *(("fma-audio", "Hip-Hop", group) for group in ("audio", "model", "cultural", "listeners")),
    *(
        ("quartets", composer, group)
        for composer in ("haydn", "mozart", "beethoven")
        for group in ("jsymbolic", "music21_kern", "music21_midi", "musif")
    ),
    *(("gtzan", genre, "mfcc_means") for genre in ("blues", "hiphop", "reggae", "country")),
    *(("gtzan", genre, "mfcc_variances") for genre in ("classical", "jazz", "rock", "disco")),
    *(("gtzan", genre, "spectrum") for genre in ("country", "metal", "reggae")),
    *(("gtzan", genre, "music") for genre in ("disco", "pop", "rock")),
]
