import pytest

from tests.clients.web import mischief
from tests.support.hub_process import HubProcess


@pytest.fixture(scope="module")
def web_hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    settings = 'web_hosts = ["Games.School.Example"]'
    with HubProcess(folder, settings=settings, env=mischief.installed_in(folder)) as hub:
        yield hub
        assert "Unhandled" not in hub.output
