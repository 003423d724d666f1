"""A class as a course's platform hands it over."""

import io
import stat
import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from kaboard import KaboardError
from kaboard_lab.arena.entrant import read_entrants
from kaboard_sdk.entrant import Unfit
from kaboard_sdk.finding import archives, submissions
from kaboard_sdk.scratch import scratch_folder

BOT = "def choose(turn): return turn.legal[0]"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The files of each entrant of a zip, or what is wrong with it."""
    monkeypatch.chdir(tmp_path)

    def read(files, word="class.zip"):
        Path("class.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
        if word == "class":
            zipfile.ZipFile("class.zip").extractall("class")
        return {
            bot.name: bot.fault[1]
            if isinstance(bot, Unfit)
            else sorted(Path(n).name for n in bot.files.used)
            for bot in read_entrants([word], 1)
        }

    return read


MOODLE = {
    "Ann Lee_4711_assignsubmission_file_/bot.py": BOT,
    "Ann Lee_4711_assignsubmission_onlinetext_/onlinetext.html": "",
    "Sam Lee_12_assignsubmission_file/v2.zip": zipped(
        {"v2/bot.py": BOT, "__MACOSX/v2/._bot.py": ""}
    ),
    "Sam Lee_13_assignsubmission_file_mine.py": BOT,
    "Sam Lee_13_assignsubmission_file_weights.json": "",
    "Participant_77_assignsubmission_file_/a.zip": zipped({"b.zip": zipped({"bot.js": ""})}),
    "model.py": BOT,
}
CANVAS = {
    "leeann_4711_900001_bot-2.py": BOT,
    "leeann_4711_900002_helper-1.py": "",
    "o'neilsam_LATE_4712_900003_My Project.zip": zipped({"src\\bot.c": "", "src\\x.h": ""}),
}


@pytest.mark.parametrize("word", ["class.zip", "class"], ids=["zipped", "unzipped"])
@pytest.mark.parametrize(
    ("files", "entrants"),
    [
        (
            MOODLE,
            {
                "Ann Lee": ["bot.py", "onlinetext.html"],
                "Sam Lee": ["bot.py"],
                "Sam Lee-2": ["mine.py", "weights.json"],
                "Participant 77": ["bot.js"],
                "model": ["model.py"],
            },
        ),
        (CANVAS, {"leeann": ["bot.py", "helper.py"], "o'neilsam": ["bot.c", "x.h"]}),
        (
            {"ann.zip": zipped({"bot.py": BOT}), "bob/bot.py": BOT, "bob/book.zip": "data"},
            {"ann": ["bot.py"], "bob": ["book.zip", "bot.py"]},
        ),
        ({"bot.py": BOT, "data/w.json": ""}, {"class": ["bot.py", "w.json"]}),
    ],
    ids=["moodle", "canvas", "by hand", "one bot"],
)
def test_each_student_is_one_entrant_under_their_own_name(read, word, files, entrants):
    assert read(files, word) == entrants


def test_a_zipped_folder_is_looked_into_and_one_of_it_can_be_named(read):
    files = {f"week 3/{name}": content for name, content in MOODLE.items()}
    assert len(read(files)) == 5
    assert read(files, "class.zip/Sam Lee-2") == {"Sam Lee-2": ["mine.py", "weights.json"]}


def test_names_are_read_from_a_zip_that_does_not_say_it_is_utf8(read):
    data = zipped({"Zo__ M__ller/bot.py": BOT, "bob/bot.py": BOT})
    assert set(read(data.replace(b"Zo__ M__ller", "Zoë Müller".encode()))) == {"Zoë Müller", "bob"}


def test_a_name_may_be_given_again_in_the_field_for_unicode_paths(read):
    """Python reads that field from 3.12 on."""
    name, stand_in = "Łukasz/bot.py".encode(), zipfile.ZipInfo("__ukasz/bot.py")
    stand_in.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(name)) + name
    data = zipped({stand_in: BOT, "bob/bot.py": BOT})
    assert set(read(data.replace(stand_in.filename.encode(), name))) == {"Łukasz", "bob"}


def test_a_students_own_numbers_are_not_taken_for_those_that_canvas_adds(read):
    names = ("bot-1.py", "layer-1.json", "layer-2.json")
    files = {f"leeann_4711_90000{number}_{name}": BOT for number, name in enumerate(names)}
    assert read(files) == {"leeann": ["bot.py", "layer-1.json", "layer-2.json"]}


def test_nothing_is_unpacked_outside_its_folder(read, tmp_path):
    link = zipfile.ZipInfo("out")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    strays = ["../stray", "../../stray", "..\\stray", f"{tmp_path}/stray", "C:/stray"]
    own = {"bot.py": BOT, link: str(tmp_path), "out/kept": ""} | dict.fromkeys(strays, "")
    files = {"ann.zip": zipped(own), "bob.py": BOT} | dict.fromkeys(strays, "")
    assert read(files) == {"ann": ["bot.py", "kept"], "bob": ["bob.py"]}
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]
    assert not list(scratch_folder().rglob("stray"))


def nested(depth):
    return zipped({"bot.py": BOT} if depth == 1 else {"again.zip": nested(depth - 1)})


@pytest.mark.parametrize(
    ("handed_in", "cause"),
    [
        (b"not a zip", "damaged"),
        (zipped({"bot.py": BOT}, zipfile.ZIP_STORED).replace(b"legal", b"LEGAL"), "damaged"),
        (zipped({"bot.py": BOT}, zipfile.ZIP_BZIP2), "unusual"),
        (zipped({"bot.py": BOT, "zeros": bytes(2**21)}), "over 1 MB"),
        (zipped({str(number): "" for number in range(21)}), "20 files"),
        (nested(submissions.MAX_NESTED_ZIPS + 1), "nested"),
        (zipped({"essay.pdf": ""}), "has no bot.py"),
    ],
    ids=["no zip", "checksum", "bzip2", "size", "count", "depth", "no bot"],
)
def test_one_bad_zip_costs_only_its_student(read, monkeypatch, handed_in, cause):
    small = archives.Allowance
    monkeypatch.setattr(submissions, "Allowance", lambda *own: small(*(own or (2**20, 20))))
    entrants = read({"ann.zip": handed_in, "bob.zip": nested(submissions.MAX_NESTED_ZIPS)})
    assert (cause in entrants["ann"], entrants["bob"]) == (True, ["bot.py"])


def test_a_class_over_the_limit_is_refused_before_it_is_unpacked(read, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_CLASS_FILES", 3)
    with pytest.raises(KaboardError, match="3 files"):
        read(MOODLE)
