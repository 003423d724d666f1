import itertools
from concurrent.futures import Future
from threading import Thread

import pytest

_NUMBERS = itertools.count()


@pytest.fixture
def name():
    """One that nobody at the shared hub has had."""
    return f"robot{next(_NUMBERS)}"


@pytest.fixture
def in_background():
    """Like an executor's `submit`, but a bot that never ends can't hold up the test run."""

    def start(function, *arguments, **keywords):
        future = Future()

        def run():
            try:
                future.set_result(function(*arguments, **keywords))
            except Exception as error:
                future.set_exception(error)

        Thread(target=run, daemon=True).start()
        return future

    return start
