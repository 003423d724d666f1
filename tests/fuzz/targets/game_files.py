"""PGN, SGF and othello transcripts: read, shown and converted as `kaboard replay` does."""

import re

from kaboard import KaboardError
from kaboard.records.formats import RECORD, formats_of, read_game, write_game
from kaboard.records.record import names_a_game
from kaboard.records.text import decode
from kaboard.registry import installed
from kaboard_cli.replay import describe
from tests.fuzz.common import AWKWARD_TEXT, assert_clear, assert_harmless, encoded

REGISTRY = installed()
REGISTRY.find("chess")  # without the openspiel extra there would be nothing to try

_PGN = '[Event "Café"]\r\n[White "Zoë"]\r\n[Black "a \\"b\\""]\r\n[Result "0-1"]\r\n\r\n'
_SGF = "(;FF[4]GM[1]CA[{}]SZ[9]KM[6.5]PB[山田]PW[b]DT[2031-04-30]RE[W+R];B[cc];W[gg])"
SEEDS = [
    *encoded(
        _PGN + "1. f3 e5 2. g4?? $4 {oh} (2. e4 (2. d4) Nf6) 2... Qh4# 0-1",
        '[Date "2031.??.??"][Termination "time forfeit"]\n1.e4 e5 1-0\n\n[Round "2"]\n1.d4 ½-½',
        "1. e4 d5 2. exd5 c6 ; so\n%skip\n3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Be7 6. ♘f3 0-0 *",
        _SGF.format("UTF-8"),
        "(;SZ[5]KM[0.5]RE[B+24.5]EV[a\\]b];B[cc]C[so](;W[];B[tt])(;W[aa]))(;SZ[7];B[dd])",
        "(;SZ[5]KM[375];B[ba];W[aa];B[ab];W[];B[];W[cc];B[];W[])",
        '[SetUp "1"][FEN "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 98 60"][ECO "a"]\n60. exd6 O-O *',
        '[Result "+/-"]\n1. Sf3 Sf6 2. Sg1 Sg8 3. Sf3 Sf6 4. Sg1 Sg8 5. e4 e5 6. Lc4',
        "(\nSZ[9]HA[2]RU[Japanese]KM[-1.5]RE[白胜3目]AB[gc][cg];W[ee];W[aa]\n---\n;B[cc])",
        "(;SZ[7]AB[aa:bb]AW[dd]PL[W];AE[aa];W[ee])(;SZ[9]HA[3];B[aa];B[bb];B[cc];W[])",
        'game: go\noptions: size=5 stones="a1 white c3" komi=1.25\nsgf: RU[x] RE[B+1]\nb2',
        'game: chess\npgn: [ECO "a"] [Result "1-0"]\ne4 e5',
        "f5d6c3d3c4\nf4\nF5F6E6F4\n",
        '[Event "x"]\n[Black "a"]\n[Result "13-0"]\n1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5 13-0',
    ),
    *((_PGN + "1. e4 0-1").encode(name) for name in ("utf-16", "cp1252")),
    _SGF.format("Shift_JIS").encode("cp932"),
    '[White "Иванов, Борис"]\n1. e4 *'.encode("cp1251"),
]
WORDS = encoded(
    *(f'[{name} "' for name in ("Event", "Site", "Date", "White", "Result", "FEN", "Variant")),
    *('"]\n', " 1-0 ", " 1/2-1/2 ", " O-O ", " e4 ", "=Q", " e.p. ", " -- ", "{", "}", "(", ")"),
    *(f"{name}[" for name in ("SZ", "KM", "HA", "AB", "RE", "CA", "PB", "DT", "EV", ";B", ";W")),
    *(";B[]", ";W[]", "B+", "W+T", "Draw", "utf-7", "idna", "hex", " vs ", "#", "\\"),
    *AWKWARD_TEXT,
)
_PIECE = re.compile(rb"\[\w+ [^\]]*\]|;?[A-Z]+\[[^\]]*\]|\s*[^\s\[\]]+|.", re.DOTALL)


def check(data):
    for number in (1, 2):
        try:
            replay = read_game(data, REGISTRY, number)
        except KaboardError as error:
            assert_clear(error)
            return
        for line in describe(replay, every_turn=False):
            assert_harmless(line)
        try:
            check_conversions(replay)
        except KaboardError as error:
            # In a record, a person may have garbled the header that keeps a file's tags.
            assert names_a_game(decode(data).text), error
            assert_clear(error)
        if not replay.more:
            return


def check_conversions(replay):
    for name in (RECORD, *formats_of(replay.game)):
        written = write_game(replay, name)
        for line in written.split("\n"):
            assert_harmless(line)
        if name == "transcript":  # it has moves alone, and is known by its first three
            continue
        again = read_game(written.encode(), REGISTRY)
        assert (again.game, again.history.moves()) == (replay.game, replay.history.moves())
        assert winners(again) == winners(replay)


def winners(replay):
    return replay.result and replay.result.winners


def mutate(data, rng):
    """Put in a tag, a property or a move of any seed."""
    pieces, donor = _PIECE.findall(data), _PIECE.findall(rng.choice(SEEDS))
    pieces.insert(rng.randint(0, len(pieces)), rng.choice(donor))
    return b"".join(pieces)
