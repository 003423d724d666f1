import itertools
import os
from contextlib import ExitStack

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


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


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
