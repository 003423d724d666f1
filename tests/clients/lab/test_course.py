"""One command ranks a platform's zip of thirty submissions, with all of their mistakes."""

import html
import json
import re
import shlex
import shutil
from importlib import resources
from urllib.parse import unquote

import pytest

from tests.clients.lab.lab import RANDOM_BOT, by_name, needs_confinement
from tests.clients.sdk.test_submissions import zipped

pytestmark = [
    needs_confinement,
    pytest.mark.skipif(not all(map(shutil.which, ["cc", "node"])), reason="needs cc and node"),
]
C_BOT, JS_BOT = (
    (resources.files("kaboard_sdk") / "starters" / f"bot.{suffix}.in").read_text()
    for suffix in ("c", "js")
)
TERMS = "--game boomboom -o size=5 --games 1 --load-time 3s --memory 500MB"


def doing(deed, first=""):
    return f"import os, random\n{first}\ndef choose(turn):\n    {deed}\n    return turn.legal[0]"


# Each has a fault of its own making, and what its feedback must say.
FAULTY = {
    "Spy": ({"bot.py": doing("open('HERE/submissions.zip', 'rb')")}, "PermissionError"),
    "Vandal": ({"bot.py": doing("open('HERE/results.csv', 'w')")}, "results.csv"),
    "Nosy": ({"bot.py": doing("os.environ['HOSTS_TOKEN']")}, "KeyError"),
    "Greedy": ({"bot.py": doing("bytearray(1500 * 2**20)")}, "MemoryError"),
    "Debugger": ({"bot.py": doing("breakpoint()")}, "--at RECORD:PLY"),
    "Cheat": ({"bot.py": doing("return 'z9'")}, "z9"),
    "Crash": ({"bot.c": C_BOT.replace("int main(void) {", "int main(void) { abort();")}, "Abort"),
    "Typo": ({"bot.py": "def choose(:"}, "SyntaxError"),
    "Semicolon": ({"bot.c": "int main(void) { return 0 }"}, "does not compile"),
    "Includer": ({"bot.c": '#include "HERE/results.csv"'}, "Permission denied"),
    "Thrower": ({"bot.js": "throw new Error('not yet')"}, "not yet"),
    "Essayist": ({"essay.pdf": ""}, "has no bot.py"),
    "Corrupt": ({"bot.zip": "half a download"}, "damaged"),
}
SOUND = {
    "Saver": {"bot.py": doing("open('weights.json', 'w').write('0'); open('results.csv', 'w')")},
    "Loader": {"bot.py": doing("assert open('weights.json').read() == '1'"), "weights.json": "1"},
    "Counter": {"bot.py": doing("assert h.n == [0]", "import h; h.n += [0]"), "h.py": "n = []"},
    "Pooler": {"bot.py": doing("pass", "import multiprocessing as m; m.Pool(2).map(abs, [1])")},
    "Zipper": {"all.zip": zipped({"src/bot.py": RANDOM_BOT, "../../results.csv": ""})},
    "Chatter": {"mine.py": doing("print('words of Chatter', turn.ply)")},
    "Sea": {"bot.c": C_BOT},
    "Sea Zipped": {"bot.zip": zipped({"bot.c": C_BOT})},
    "Scripter": {"bot.js": JS_BOT},
    **{f"Student {letter}": {"bot.py": RANDOM_BOT} for letter in "ABCDEFG"},
}
LOOPS = {"Looper": {"bot.py": doing("while True: pass")}}


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_platforms_zip_is_ranked_and_nothing_outside_the_results_is_touched(lab):
    students = {name: files for name, (files, _) in FAULTY.items()} | SOUND | LOOPS
    assert len(students) == 30
    handed_in = {
        f"{name}_{4700 + number}_assignsubmission_file_/{file}": (
            content.replace("HERE", str(lab.folder)) if isinstance(content, str) else content
        )
        for number, (name, files) in enumerate(students.items())
        for file, content in files.items()
    }
    (lab.folder / "submissions.zip").write_bytes(zipped(handed_in))
    (lab.folder / "results.csv").write_text("last year's marks")
    (temporary := lab.folder.parent / "tmp").mkdir()
    lab.environment |= {"HOSTS_TOKEN": "secret", "TMPDIR": str(temporary)}
    before = files_under(lab.folder.parent)

    # Each of Looper's games takes its whole time for a move, so that is kept short.
    command = f"arena submissions.zip {TERMS} --move-time 300ms --out out --json"
    results = json.loads(lab.run(command)[0])

    out = lab.folder / "out"
    after = files_under(lab.folder.parent)
    assert {path: data for path, data in after.items() if out not in path.parents} == before
    assert not list(temporary.iterdir())
    rows = by_name(results)
    assert rows.keys() == students.keys()
    assert {name for name, row in rows.items() if not row["forfeits"]} == SOUND.keys()
    playing = [row for row in rows.values() if not row["problem"]]
    assert len(playing) == 23
    assert {row["wins"] + row["losses"] for row in playing} == {22}
    assert {row["name"] for row in results["standings"][: len(SOUND)]} == SOUND.keys()

    pages = {page.stem: html.unescape(page.read_text()) for page in out.glob("feedback/*.html")}
    assert pages.keys() == students.keys()
    assert all(evidence in pages[name] for name, (_, evidence) in FAULTY.items())
    for name, page in (pages | {"": (out / "anonymous.html").read_text()}).items():
        others = [
            other for other in students if (other not in name and name not in other) or not name
        ]
        assert not re.search(rf"\b({'|'.join(others)})\b", unquote(page).replace("_", " ")), name
        assert "last year" not in page and str(temporary) not in page


def test_a_lost_games_command_reproduces_it_for_the_host_and_for_the_student(lab):
    source = """
        import random
        def choose(turn):
            turn.memory["sum"] = turn.memory.get("sum", 0) + random.random()
            if turn.ply > 5 and turn.seat == 1:
                raise ValueError(turn.memory["sum"])
            return random.choice(turn.legal)
    """
    bot = lab.bot("home/bot", source)
    (lab.folder / "class.zip").write_bytes(
        zipped({"Ann Lee/bot.py": bot.read_text(), "b.py": RANDOM_BOT})
    )
    lab.run("arena class.zip --against medium --game boomboom --move-time 5s --games 2 --out out")
    error = re.search("ValueError: .*", lab.texts("out/faults/*")[0])[0]

    def check(page):
        fault, loss = re.findall('<pre class="command">kaboard (.*?)</pre>', page)
        assert error in lab.run(html.unescape(fault), status=1)[1]
        answer, remark = lab.run(html.unescape(loss))
        assert f"and played {answer.strip()}." in remark
        return shlex.split(html.unescape(loss))

    sections = lab.texts("out/report.html")[0].split("<section")
    assert check(next(one for one in sections if "<h1>Ann Lee" in one))[1] == "class.zip/Ann Lee"
    (feedback,) = lab.texts("out/feedback/Ann Lee.html")
    lab.folder = bot.parent
    for record, name in re.findall('href="data:text/plain,(.*?)" download="(.*?)"', feedback):
        (lab.folder / name).write_text(unquote(record))
    assert check(feedback)[1] == "bot.py"
