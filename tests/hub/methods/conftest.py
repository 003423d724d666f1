import pytest


@pytest.fixture
def ann(local_hub):
    return local_hub.client("ann", push=True, kind="human")


@pytest.fixture
def bob(local_hub):
    return local_hub.client("bob", push=True, kind="human")


@pytest.fixture
def cy(local_hub):
    return local_hub.client("cy", push=True, kind="human")
