"""`kaboard play --server`, at a hub that still runs the last release."""

from tests.support.hub_process import run_kaboard
from tests.support.last_release import environment_of_release


def test_the_last_releases_commands_all_work(start_hub, tmp_path):
    hub = start_hub(env=environment_of_release(tmp_path))
    lines = ["games", "opponents", "top boomboom", "new boomboom size=4 vs me", "rules", "", "b3"]
    lines += ["moves", "undo", "b3", "tables", "who", "say hello", "resign", "history", "record"]
    lines += ["replay", "next", "back", "rematch", "leave", "play detonator"]
    done = run_kaboard("play", "--server", hub.server, "--name", "ann", input="\n".join(lines))
    assert "Sorry" not in done.stdout and not done.stderr
    assert " resigned." in done.stdout
