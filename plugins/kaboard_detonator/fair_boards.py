"""The start boards of `setup=fair`, by name, each in reading order.

Records replay against these, so a board must never be changed or removed.
"""

FAIR_BOARDS = {
    "meadow": "nnnnbnnnnsnrnbcnnsncncbnn",
    "swamp": "nrrrrnrrbscrrrcrbrrrbnrrc",
    "gold rush": "nrnrrbnnrrckcssnnnnncccbr",
    "desert": "nnrksrnrrnnrnrrbnrbsnbnnn",
    "arsenal": "nncnrrnnbnnbsnbrrrknnrrbc",
    "thicket": "nnnncbrrscrsrsnsbrnbnnnrn",
    "duel": "nncrnrrornncnnrrnbbnrbnrn",
    "quarry": "nnrrbncrknnronsnknnrrcrbs",
    "river": "ncrnnnnrsbnnrnnnnrsncbrbc",
    "island": "ncnbnnrrrnnrbrsnrrrnscnbn",
    "crossroads": "nrnrbccnrrnnbnnrrnbsrrnrr",
    "corners": "nnkrcrbnrnrnbnnrnnsrcsbrc",
    "ridge": "nnnnrnnnrbcnosrnrbcnrnbsn",
    "outposts": "ncnrbnkrrrnnnnnnrsncbrnsb",
    "doorstep": "nbcnrbrnnknnrrrcrnrrnnssn",
    "orchard": "ncnnbcrnrnnnnsnnrbrccnbsn",
}
