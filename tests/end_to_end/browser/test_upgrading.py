"""A tab that is left open while the hub is upgraded."""

import signal

from tests.support.hub_process import environment


def test_the_page_reloads_itself_for_another_version(hub, visit, tmp_path):
    ann = visit("ann")
    (tmp_path / "sitecustomize.py").write_text("import kaboard; kaboard.__version__ = '9.0'")
    hub.env = environment(tmp_path)
    with ann.page.expect_event("load"):
        hub.restart(signal.SIGTERM)
    ann.sees("What shall we play, ann?")
