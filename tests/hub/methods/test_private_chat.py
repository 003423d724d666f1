"""A line to one person is under the host's rules for all chat."""

import pytest

from kaboard_sdk import HubError

LINE = {"name": "ann", "text": "psst", "table": None, "to": "bob"}


@pytest.fixture
def people(local_hub):
    return [local_hub.client(name, push=True) for name in ("ann", "bob", "cy")]


def refusal(call, *arguments, **params):
    with pytest.raises(HubError) as refused:
        call(*arguments, **params)
    return refused.value.code


def test_only_the_two_and_the_host_see_it(local_hub, people):
    people[0].say("psst", to="BOB")
    assert [it.heard("chat") for it in people] == [[LINE], [LINE], []]
    assert [it.recent_chat(private=True) for it in people] == [[LINE], [LINE], []]
    assert people[1].recent_chat() == []
    assert local_hub.admin("overhear")["chat"][0].items() >= LINE.items()


def test_the_next_holder_of_a_name_does_not_get_it(local_hub, people):
    people[0].say("psst", to="bob")
    people[1].close()
    assert refusal(people[0].say, "again", to="bob") == "not_found"
    assert local_hub.client("bob").recent_chat(private=True) == []


@pytest.mark.parametrize(
    ("method", "params"),
    [("chat", {"mode": "off"}), ("chat", {"mode": "phrases"}), ("mute", {"name": "ann"})],
)
def test_the_hosts_rules_hold(local_hub, people, method, params):
    local_hub.admin(method, **params)
    assert refusal(people[0].say, "psst", to="bob") == "not_allowed"


def test_someone_who_is_ignored_is_not_heard(people):
    people[1].ignore("ann")
    people[0].say("psst", to="bob")
    assert people[1].heard("chat") == people[1].recent_chat(private=True) == []
