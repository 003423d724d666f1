import itertools
import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.hub_process import HubProcess
from tests.support.local_hub import LocalHub

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")
# Hundreds of processes are started, and each would compile all of its imports again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Under nohup or in a script's background these are ignored, which every child would inherit.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

TESTS = Path(__file__).parent
SLOW = [
    TESTS / path
    for path in (
        "clients/kit/test_check.py",
        "clients/kit/test_new_game.py",
        "clients/lab",
        "clients/pettingzoo/test_example.py",
        "clients/sdk/test_command.py",
        "clients/sdk/test_confinement.py",
        "clients/sdk/test_programs.py",
        "clients/sdk/test_reconnecting.py",
        "clients/sdk/test_staying.py",
        "end_to_end",
        "hub/methods/test_interleavings.py",
        "hub/tournaments/test_interleavings.py",
        "plugins/test_contract.py",
        "trials",
    )
]


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A slow test runs only with --slow, or if its file or slow folder is named."""
    named = [Path(argument.partition("::")[0]).resolve() for argument in config.args]
    left_out = set()
    for item in items:
        if slow := next(filter(item.path.is_relative_to, SLOW), None):
            item.add_marker(pytest.mark.slow)
            if not (config.getoption("--slow") or any(path.is_relative_to(slow) for path in named)):
                left_out.add(item)
    config.hook.pytest_deselected(items=[*left_out])
    items[:] = [item for item in items if item not in left_out]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nSome tests were skipped, and --no-skips forbids that.")
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def start_hub(tmp_path):
    """Starts real hubs: `start_hub("--no-chat", settings="[limits] ...")`."""
    numbers = itertools.count()
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            HubProcess(tmp_path / f"hub{next(numbers)}", *arguments, **options)
        )


@pytest.fixture
def hub(start_hub):
    return start_hub()


@pytest.fixture(scope="module")
def shared_hub(tmp_path_factory):
    """One hub for a whole file of tests, none of which may make it fail."""
    with HubProcess(tmp_path_factory.mktemp("hub")) as hub:
        yield hub
        assert "Traceback" not in hub.output


@pytest.fixture
def local_hub(tmp_path):
    """A hub in this process, with a real database and a fake clock."""
    with LocalHub(tmp_path) as hub:
        yield hub
