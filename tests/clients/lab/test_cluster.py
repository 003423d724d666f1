import json
import os
import re
import subprocess
import zipfile
from pathlib import Path

import psutil

from tests.clients.kit.tools import need_extra
from tests.clients.lab.lab import PATIENCE, TRUST_IF_NEEDED, by_name, has_ended, wait_until

need_extra("dask", "distributed")

DOCS = Path(__file__).parents[3] / "docs"

# The first to find the file `trap` names its worker, and waits to be lost with it.
TRAPPED = """
    import os, psutil, random, time
    def choose(turn):
        try:
            os.rename("trap", f"worker-{psutil.Process().parent().ppid()}")
        except FileNotFoundError:
            return random.choice(turn.legal)
        time.sleep(999)
"""
COMMAND = "arena mine.py easy --game boomboom -o size=6 --move-time 999s --games 11 --trust"


def start_dask(lab, program, *words):
    words = ("--host", "127.0.0.1", *words, "--dashboard-address", "127.0.0.1:0", "--no-dashboard")
    return lab.spawn("-m", f"distributed.cli.dask_{program}", *words, stderr=subprocess.DEVNULL)


def follow_the_manual_on_keys(lab):
    page = (DOCS / "arena.md").read_text("utf-8")
    command = re.search(r"\$ (openssl .*)", page)[1].split()
    subprocess.run(command, cwd=lab.folder.parent, check=True, capture_output=True)
    settings = re.search("(?s)```yaml\n(.*?)```", page)[1]
    (folder := lab.folder.parent / "home/.config/dask").mkdir(parents=True)
    (folder / "tls.yaml").write_text(settings.replace("/home/me", str(lab.folder.parent)))


def start_scheduler(lab, scheme="tcp"):
    place = "--host", f"{scheme}://127.0.0.1", "--port", "0"
    scheduler = start_dask(lab, "scheduler", *place, "--scheduler-file", "scheduler.json")
    wait_until(lambda: "".join(lab.texts("scheduler.json")).rstrip().endswith("}"))
    return scheduler, json.loads(*lab.texts("scheduler.json"))["address"]


def start_worker(lab, address):
    return start_dask(lab, "worker", address, "--no-nanny", "--nthreads=1", "--local-directory=.")


def start_until_trapped(lab, address):
    (lab.folder / "trap").touch()
    arena = lab.start(f"{COMMAND} --dask {address} --out there --json")
    wait_until(lambda: any(lab.folder.glob("worker-*")))
    (marker,) = lab.folder.glob("worker-*")
    return arena, int(marker.name.removeprefix("worker-"))


def test_a_cluster_that_loses_a_worker_plays_the_same_games(lab):
    lab.bot("mine", TRAPPED)
    _, address = start_scheduler(lab)
    workers = {worker.pid: worker for worker in (start_worker(lab, address) for _ in range(2))}
    arena, pid = start_until_trapped(lab, address)
    players = psutil.Process(pid).children(recursive=True)
    workers.pop(pid).kill()
    out, err = arena.communicate(timeout=PATIENCE)
    assert arena.returncode == 0, err
    assert by_name(json.loads(out))["mine"]["forfeits"] == 0
    assert json.loads(out) == lab.json(f"{COMMAND} --out here")
    assert lab.texts("there/records/*") == lab.texts("here/records/*")
    players += psutil.Process(*workers).children(recursive=True)
    wait_until(lambda: all(map(has_ended, players)))


def test_a_whole_folder_travels_and_what_a_worker_lacks_costs_no_game(lab):
    lab.bot("class/ann/helper", "import json\nPICK = json.load(open('pick.json'))")
    lab.bot("class/ann/bot", "from helper import PICK\nchoose = lambda turn: turn.legal[PICK]")
    (lab.folder / "class/ann/pick.json").write_text("-1")
    lab.bot("class/bob", "import only_here\ndef choose(turn): return turn.legal[0]")
    with zipfile.ZipFile(lab.folder / "class.zip", "w") as zipped:  # so no worker has the folder
        for file in (lab.folder / "class").rglob("*.*"):
            zipped.write(file, file.relative_to(lab.folder))
    follow_the_manual_on_keys(lab)
    _, address = start_scheduler(lab, "tls")
    start_worker(lab, address)
    library = lab.bot("libraries/only_here", "").parent
    lab.environment["PYTHONPATH"] += f"{os.pathsep}{library}"
    command = (
        f"arena class.zip --game boomboom -o size=5 --move-time 9s --games 2 {TRUST_IF_NEEDED}"
    )
    out, err = lab.run(f"{command} --json --dask {address}")
    assert [row["forfeits"] for row in json.loads(out)["standings"]] == [0, 0]
    assert (err.count("Playing a game here"), "only_here" in err) == (1, True)


def test_a_lost_scheduler_gets_one_line(lab):
    lab.bot("mine", TRAPPED)
    scheduler, address = start_scheduler(lab)
    start_worker(lab, address)
    arena, _ = start_until_trapped(lab, address)
    scheduler.kill()
    _, err = arena.communicate(timeout=PATIENCE)
    *_, line = err.splitlines()
    assert line.startswith(f"kaboard: the cluster at {address} failed")
    assert "Traceback" not in err


def test_a_bad_address_gets_one_line(lab):
    assert "no Dask scheduler" in lab.refusal("arena easy random --game toss --dask 127.0.0.1:port")
