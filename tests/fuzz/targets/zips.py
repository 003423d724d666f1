"""A zip that is handed in to the arena: one bot's, or a whole class's.

An input that starts with `PK` is the zip itself. Any other lists the names of its members, a line
each, and a member whose name ends in `.zip` holds all those after it.
"""

import io
import tempfile
import warnings
import zipfile
from pathlib import Path
from unittest import mock

from kaboard import KaboardError
from kaboard_sdk.entrant import Unfit
from kaboard_sdk.finding import archives
from kaboard_sdk.finding.sources import sources_for, told_apart
from tests.fuzz.common import (
    AWKWARD_TEXT,
    assert_clear,
    assert_harmless,
    encoded,
    with_another_line,
)

MAX_MEMBERS = 20
_BOT = "def choose(turn):\n    return turn.legal[0]\n"


def zipped(names):
    file = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        warnings.simplefilter("ignore")  # about names that are repeated
        for place, name in enumerate(names):
            is_zip = name.endswith(".zip")
            archive.writestr(zipfile.ZipInfo(name), zipped(names[place + 1 :]) if is_zip else _BOT)
            if is_zip:
                break
    return file.getvalue()


_LISTINGS = (
    "bot.py\nhelper.py\ndata/book.txt",
    "class/ann/bot.py\nclass/bob/src/main.py\nclass/cy.py\n__MACOSX/class/._cy.py",
    "Ann Lee_12_assignsubmission_file/bot.py\nZoë_13_assignsubmission_file/hw.zip\nhw/bot.py",
    "leeann_1234_567890_bot-1.py\nraybob_LATE_1235_567891_bot.zip\nbot.py\nnotes.txt",
    "../up.py\n/root.py\nC:\\bot.py\na\\b.py\na\na/b/\n.",
    "a.zip\nb.zip\nc.zip\nd.zip\ne.zip\nbot.py",
)
SEEDS = [*encoded(*_LISTINGS), *(zipped(listing.split("\n")) for listing in _LISTINGS[:3])]
WORDS = encoded(
    *("/", "\\", "../", "./", "\n", ".zip", ".py", ".js", "bot.py", "main.py", "x" * 260),
    *("_12_assignsubmission_file", "_late_12_345_", "Participant", "PK\x01\x02", "PK\x03\x04"),
    *AWKWARD_TEXT,
)


def check(data):
    if not data.startswith(b"PK"):
        names = data.decode(errors="replace").replace("\0", "").split("\n")
        data = zipped([*filter(None, names)][:MAX_MEMBERS])
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "class.zip")).write_bytes(data)
        (scratch := Path(folder, "scratch")).mkdir()

        def extract_within(zipped, member, path, extract=archives._extract):
            assert path.resolve().is_relative_to(scratch.resolve()), "it would leave its folder"
            return extract(zipped, member, path)

        with (
            mock.patch("kaboard_sdk.scratch.scratch_folder", lambda: scratch),
            mock.patch.object(archives, "_extract", extract_within),
        ):
            check_entrants(file)


def check_entrants(file):
    try:
        sources = told_apart(sources_for(str(file)))
    except KaboardError as error:
        assert_clear(error)
        return
    for source in sources:
        assert_harmless(source.name)
        if isinstance(bot := source.read(), Unfit):
            assert_harmless(bot.fault[1])


def mutate(data, rng):
    return with_another_line(data, SEEDS[: len(_LISTINGS)], rng)
