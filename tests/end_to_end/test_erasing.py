from concurrent.futures import ThreadPoolExecutor

from tests.support.playing import SHORT_GAME, play_moves, refused, start_game
from tests.trials.bystander import delays_while


def test_a_running_hub_erases_a_name_from_its_files_while_others_play(hub):
    ann, pupil, bystander = map(hub.client, ("ann", "Wilhelmina", "bystander"))
    play_moves([ann, pupil], table := start_game(ann, pupil), SHORT_GAME)
    with ThreadPoolExecutor(1) as thread:
        erasing = thread.submit(hub.admin, "erase", "wilhelmina", "--yes")
        delays_while(bystander, lambda: not erasing.done())
    assert erasing.result().returncode == 0, erasing.result().stderr
    with refused("not_allowed", "erased"):
        pupil.ping()
    assert not [file for file in hub.data.iterdir() if b"ilhelmina" in file.read_bytes()]
    hub.restart()
    assert hub.client("reader").state(table)["result"]["winners"] == [0]


def test_an_empty_name_as_from_a_scripts_unset_variable_erases_nobody(hub):
    (ann := hub.client("ann")).register("a long password")
    assert hub.admin("erase", "", "--yes").returncode == 1
    assert [person["name"] for person in ann.who()] == ["ann"]
