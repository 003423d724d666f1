"""The start boards of `setup=fair`, by name, each in reading order.

Records replay against these, so a board must never be changed or removed.
"""

FAIR_BOARDS = {
    "arsenal": "bnnnnrrrnbnbknnrbrrrnrnrn",
    "bunker": "nnnbrnnbrnrnnrnrrrkknnbos",
    "doorstep": "nbnnnbrrnrnrkrnnrrncrnrsn",
    "island": "nnnbnbrrrnnrbrnnrrrnnnnns",
    "meadow": "nrnnbnnnnnnnknnnnbnnbnkrn",
    "moat": "nrnnnrrbnnnnbbnnnnnnnnnnc",
    "orchard": "nbonnnrbrnnnnnnnrnrnnbnnb",
    "quarry": "nnnnnrbnkrnnonrrkrnnrbrrb",
    "ridge": "nbbrrnnnrbrnonnrrnnnrnnrc",
    "swamp": "nrrbrrrrrnrbbrnrrnnrrnrrs",
    "thicket": "nnbnnnbnrrnrrnnbrrrsrnrss",
    "twins": "bcnnrcnrnnnrrrnnrbnnbrnrr",
}
