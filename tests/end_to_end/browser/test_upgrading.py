"""A tab that is left open while the hub is upgraded."""

import signal

from tests.support.hub_process import environment, eventually
from tests.support.last_release import environment_of_release


def test_the_last_releases_page_plays_on(start_hub, visit, tmp_path):
    hub = start_hub(env=environment_of_release(tmp_path))
    ann = visit("ann", hub=hub)
    ann.press("Play the computer", "Boom-boom")
    ann.play("d4")
    ann.reaches(2)
    hub.env = environment()
    hub.restart(signal.SIGTERM)
    assert hub.client().about()["version"] != "1.0.0"
    eventually(lambda: "ann joined" in hub.output)
    ann.touch(ann.page.locator(".cell.legal").first)
    ann.reaches(4)


def test_todays_page_reloads_itself_for_another_version(hub, visit, tmp_path):
    ann = visit("ann")
    (tmp_path / "sitecustomize.py").write_text("import kaboard; kaboard.__version__ = '9.0'")
    hub.env = environment(tmp_path)
    with ann.page.expect_event("load"):
        hub.restart(signal.SIGTERM)
    ann.sees("What shall we play, ann?")
