"""The start boards of `setup=fair`, by name, each in reading order."""

FAIR_BOARDS = {
    "open": "nnbncnrnrnbnsnrnrnkncnrnr",
}
