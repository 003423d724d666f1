"""The options that say how a game of chess or go starts, as they are typed after its name."""

from random import Random

from kaboard import BadOption
from kaboard.api.option import complete_options, read_chosen, split_words, write_options
from kaboard.registry import installed
from tests.fuzz.common import AWKWARD_TEXT, assert_clear, assert_harmless, encoded

GAMES = [installed().find(name) for name in ("chess", "go")]
MOVES = 6

SEEDS = encoded(
    'fen="r3k2r/pppq1ppp/2n5/3Pp3/8/5N2/PPP2PPP/R3K2R w KQkq e6 0 9"',
    "fen=6k1/8/6K1/8/8/8/8/R7_w_-_-_99_200 draws=agreed",
    'fen="4k3/P7/8/8/3pP3/8/7p/4K3 b - e3"',
    "fen=7k/5Q2/6K1/8/8/8/8/8_b",
    "size=19 handicap=9 komi=0,5",
    'size=5 stones="black a2 b1 white c3, d4" first=white komi=-3',
    "size=7 handicap=4 stones=white_a1_black_b1",
)
WORDS = encoded(
    *("fen=", "size=", "handicap=", "komi=", "stones=", "first=", '"', "/8/", " w ", " b "),
    *("KQkq", " - ", " e3 ", " d6 ", "black ", "white ", "none", "a1 ", "t19 ", "_"),
    *AWKWARD_TEXT,
)


def check(data):
    for game in GAMES:
        try:
            options = read(game, data.decode(errors="replace"))
            position = game.setup(options)
        except BadOption as error:
            assert_clear(error)
            continue
        assert_harmless(written := write_options(options))
        assert read(game, written) == options
        assert position.result is None and position.legal()
        rng = Random(0)
        for _ in range(MOVES):  # OpenSpiel ends the process if a position is impossible
            if position.result is None:
                position = position.play(rng.choice(position.legal()))
        position.view(None)


def read(game, text):
    return complete_options(game.options, read_chosen(game.options, split_words(text)))
