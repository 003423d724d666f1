"""A plugin's own file format, apart from any real one."""

import pytest

from kaboard import load_game
from kaboard.api import FileFormat, Game, Result, Transcript
from kaboard.records.formats import MAX_FILE_BYTES, read_game, write_game
from kaboard.records.record import BadRecord
from kaboard.registry import Registry


class Slips(FileFormat):
    name = "slip"

    def recognises(self, text):
        return "SLIP" in text

    def read(self, text):
        _, size, player, *moves = text.split()
        result = Result((1,), "The first player gave up.")
        return Transcript(
            moves=moves, options={"size": int(size)}, players=(player, ""), result=result
        )

    def write(self, transcript):
        size, player = transcript.options["size"], transcript.players[0]
        return " ".join(["SLIP", str(size), player, *transcript.moves])


class Slipped(Game):
    name = title = rules = "slipped"
    options = load_game("boomboom").options
    seat_names = ("North", "South")
    formats = (Slips(),)

    def setup(self, options):
        return load_game("boomboom").setup(options)


def read(text, number=1):
    registry = Registry([])
    registry.games["slipped"] = Slipped()
    return read_game(text.encode(), registry, number)


def test_a_game_goes_from_its_own_format_to_a_record_and_back():
    replay = read("SLIP 5 Zoë A1 e5")
    assert (replay.players, replay.result.winners) == (["Zoë", "South"], (1,))
    again = read(write_game(replay, "record"))
    assert (again.result, write_game(again, "Slip")) == (replay.result, "SLIP 5 Zoë a1 e5")


def test_a_record_is_a_record_whatever_its_comments_hold():
    assert read("# SLIP\ngame: slipped\nd4").history.moves() == ("d4",)


@pytest.mark.parametrize(
    ("text", "number", "reason"),
    [
        ("SLIP 99 ann", 1, "size must be"),
        ("SLIP 5 ann a1 b2", 1, "move 2, b2, is illegal"),
        ("SLIP 5 ann a1", 2, "there is no game 2: the file has 1"),
        ("\n", 1, "the file is empty"),
        ("game: slipped", 2, "a record holds one"),
        ("SLIP" + " " * 2**20, 1, "one game is at most"),
        (" " * (MAX_FILE_BYTES + 1), 1, "at most 32 MiB"),
    ],
    ids=range(7),
)
def test_refusals(text, number, reason):
    with pytest.raises(BadRecord, match=reason):
        read(text, number)


def test_a_huge_game_is_refused_before_most_of_it_is_split(monkeypatch):
    lengths = []
    monkeypatch.setattr(Slips, "split", lambda _, text: lengths.append(len(text)) or iter([text]))
    with pytest.raises(BadRecord, match="one game is at most"):
        read("SLIP" + " a1" * 2**21)
    assert sum(lengths) < 2**21


def test_any_game_of_a_long_file_is_read_whole(monkeypatch):
    monkeypatch.setattr(Slips, "split", lambda _, text: iter(text.splitlines()))
    text = "".join(f"SLIP 5 player{number} {' ' * 400_000} a1\n" for number in range(1, 5))
    for number in range(1, 5):
        replay = read(text, number)
        assert (replay.players[0], replay.more) == (f"player{number}", number < 4)
        assert replay.history.moves() == ("a1",)
