"""Which bots a command's words name, and what they are called."""

import contextlib
import sqlite3
from pathlib import Path

import pytest

from kaboard import KaboardError
from kaboard.store.database import APPLICATION_ID
from kaboard_lab.arena.entrant import read_entrants
from kaboard_sdk.entrant import Unfit
from kaboard_sdk.finding.files import MAX_BYTES, SPARE_BYTES, SPARE_FILES
from kaboard_sdk.finding.sources import sources_for

BOT = "def choose(turn): return turn.legal[0]"
C_BOT = "int main(void) { return 0; }"


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    return write


def paths(*words):
    return {entrant.name: entrant.path for entrant in read_entrants(words, 1)}


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("c/ann/bot.py c/bob/bot.py c/cy/mine.py", "ann bob mine"),
        ("ann/src/bot.py bob/src/bot.py", "ann bob"),
        ("mine.py old/mine.py", "mine old"),
        ("mine.py ./mine.py", "mine mine-2"),
        ("a/new.py a/old.py b/new.py b/old.py", "a-new a-old b-new b-old"),
        ("=1.py x=y.py", "=1 x=y"),
        ("प्रिया/bot.py bob/bot.py", "प्रिया bob"),
    ],
)
def test_files_of_one_name_go_by_their_folders(hand_in, words, names):
    hand_in(dict.fromkeys(words.split(), BOT))
    assert list(paths(*words.split())) == names.split()


def test_a_class_is_read_as_it_was_handed_in(hand_in):
    mains = {
        "ann": "class/ann/bot.py",
        "bob": "class/bob/Bot.C",
        "cy": "class/cy/hand in/cy/main.js",
        "dee": "class/dee/player.py",
        "eve": "class/eve/run.txt",
        "fay": "class/fay.py",
        "gus": "class/gus.py",
    }
    hand_in(dict.fromkeys(mains.values(), BOT) | {"class/gus.py": "import common\ndef chose():"})
    others = "ann/old.py dee/train.py dee/w.json common.py notes.txt .git/a.py __MACOSX/ann/bot.py"
    hand_in({f"class/{name}": "" for name in (*others.split(), "results/journal.db")})
    assert paths("class") == mains
    assert paths("class/dee", "class/cy/") == {name: mains[name] for name in ("dee", "cy")}


def test_a_folder_with_no_bot_stops_nobody_else(hand_in):
    hand_in({"class/ann/bot.py": BOT, "class/bob/essay.txt": ""})
    ann, bob = read_entrants(["class"], 1)
    assert (isinstance(ann, Unfit), bob.name) == (False, "bob")
    assert "class/bob has no bot.py" in bob.fault[1]


def test_only_files_without_a_main_are_compiled_along(hand_in):
    hand_in({"ann/bot.c": C_BOT, "ann/json.c": "int x;", "ann/test.c": C_BOT})
    (ann,) = read_entrants(["ann"], 1)
    assert [Path(source).name for source in ann.sources] == ["bot.c", "json.c"]


def test_a_version_follows_what_a_bot_uses_and_nothing_else_beside_it(hand_in):
    def versions(changes):
        hand_in(changes)
        return [bot.version for bot in read_entrants(["ann", "b=run:lua b.lua", "cy.py"], 1)]

    code = {"ann/bot.py": BOT, "b.lua": "open('table.txt')", "cy.py": "import helper"}
    first = versions(code | {"helper.py": "open(f'weights_{size}.json')", "weights_8.json": "1"})
    assert versions({"out.json": "{}", "notes.txt": "", "old.py": BOT}) == first
    second = versions({"ann/data/w.json": "2", "table.txt": "2", "weights_8.json": "2"})
    third = versions({"ann/helper.py": "x = 1", "b.lua": "x = 1", "helper.py": "x = 1"})
    assert len({*first, *second, *third}) == 9


def copy_of(*words):
    return {name for name in read_entrants(words, 1)[0].files.names if not name.endswith("/")}


def test_a_lone_file_has_its_neighbours_but_nothing_private(hand_in):
    kept = {"mine.py": "'rival class data results backup env'", "w.json": "", "lib/a.txt": ""}
    hidden = ".env .git/config lib/.key data/kaboard.db data/admin.json results/journal.db"
    hand_in(kept | dict.fromkeys([*hidden.split(), "env/pyvenv.cfg", "class/notes.txt"], ""))
    hand_in(dict.fromkeys(["rival.py", "class/ann/bot.py", "not_entered.py"], BOT))
    with contextlib.closing(sqlite3.connect("backup.db")) as backup:
        backup.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    assert copy_of("mine.py", "rival.py", "class/ann/bot.py") == set(kept)


def test_in_a_home_folder_only_what_the_code_names_is_copied(hand_in, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    hand_in({"bot.py": "open('w.json')", "w.json": "", "diary.txt": "", "Documents/tax.txt": ""})
    assert copy_of("bot.py") == copy_of(".") == {"bot.py", "w.json"}


def test_a_copy_keeps_within_its_size_and_says_what_it_lacks(hand_in):
    hand_in({"mine.py": "'model book'"} | {f"photos/{n}.jpg": "" for n in range(SPARE_FILES)})
    for name, size in (("model", MAX_BYTES), ("book", SPARE_BYTES + 1), ("film", SPARE_BYTES + 1)):
        with Path(name).open("wb") as sparse:
            sparse.truncate(size)
    (bot,) = read_entrants(["mine.py"], 1)
    assert (set(bot.files.names), bot.files.left_out) == ({"mine.py", "book"}, ("model",))


def test_a_link_fetches_nothing_from_outside_a_bots_folder(hand_in):
    hand_in({"class/ann/bot.py": BOT, "class/ann/w.json": "", "class/bob/bot.py": BOT})
    Path("class/cy").mkdir()
    links = {"ann/same.json": "w.json", "ann/x.py": "../bob/bot.py", "ann/up": ".."}
    for link, target in (links | {"cy/bot.py": "../bob/bot.py"}).items():
        Path("class", link).symlink_to(target)
    assert copy_of("class") == {"bot.py", "w.json", "same.json"}
    assert isinstance(read_entrants(["class"], 1)[2], Unfit)


def test_a_command_is_split_into_words_and_no_more(hand_in):
    (bot,) = read_entrants(["ann = run:node 'my bot.js' $HOME; *.c #1 a=b"], 1)
    assert (bot.name, bot.command) == ("ann", ("node", "my bot.js", "$HOME;", "*.c", "#1", "a=b"))


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("ann=run:", "a command is a program"),
        ("ann=run:node 'bot.js", "no closing quotation"),
        ("ann=typo.py", "typo.py is neither a file"),
        ("ann=class", "several bots"),
        ("x" * 5000, "neither a file"),
        ("empty", "empty has no bot.py"),
    ],
)
def test_a_mistake_names_its_cause(hand_in, word, cause):
    hand_in({"class/a.py": BOT, "class/b.py": BOT, "empty/notes.txt": ""})
    with pytest.raises(KaboardError, match=cause):
        read_entrants([word], 1)


def test_curly_quotation_marks_group_the_words_of_a_command_file(tmp_path):
    (tmp_path / "run.txt").write_text("node \u201cmy bot.js\u201d\n", "utf-8")
    (source,) = sources_for(str(tmp_path))
    assert source.read().command == ("node", "my bot.js")


@pytest.mark.parametrize("name", ["bot.c", "bot.js"])
def test_code_saved_as_utf16_is_told_so(tmp_path, name):
    (tmp_path / name).write_text("// mine\n", "utf-16")
    (source,) = sources_for(str(tmp_path / name))
    assert source.read().fault[1] == f"{name} is saved as UTF-16; save it as UTF-8"


def test_a_bot_with_old_mac_line_ends_is_found_among_others(tmp_path):
    for name, end in (("ann.py", "\r"), ("bob.py", "\n")):
        (tmp_path / name).write_text(f"import random{end}def choose(turn): pass{end}", newline="")
    assert [source.name for source in sources_for(str(tmp_path))] == ["ann", "bob"]
