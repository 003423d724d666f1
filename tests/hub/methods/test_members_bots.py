"""A bot that belongs to a member."""

import pytest

from kaboard.core.people import accounts, login
from tests.support.playing import refused

PASSWORD = "open sesame"


@pytest.fixture(autouse=True)
def owner(local_hub, ann, monkeypatch):
    monkeypatch.setattr(accounts, "_SCRYPT_COST", (16, 8, 1))
    ann.register(PASSWORD)
    local_hub.admin("members_only", mode="on")


@pytest.fixture
def bot(local_hub, owner):
    return local_hub.client("robo", PASSWORD, owner="ann")


def test_it_plays_among_members_beside_its_owner_and_returns_by_its_code(local_hub, ann, bot):
    assert (bot.welcome["registered"], ann.hung_up) == (True, False)
    assert bot.stay(["boomboom"]) and [it["name"] for it in ann.bots()] == ["robo"]
    local_hub.admin("open_tournament", game="boomboom", format="ladder")
    local_hub.admin("rename", name="ann", to="Anna")
    local_hub.restart()
    back = local_hub.client("robo", bot.welcome["secret"], owner="ann")
    assert back.rating_history(1, "robo")["owner"] == "Anna"
    assert ",Anna," in local_hub.admin("standings_csv", tournament=1)
    listed = local_hub.admin("members")["members"]
    assert {it["name"]: it["owner"] for it in listed} == {"Anna": None, "robo": "Anna"}


def test_only_the_owners_password_opens_it_and_its_code_opens_nothing_else(local_hub, bot):
    local_hub.admin("members_only", mode="off")
    local_hub.client("cy").register("cy's own")
    local_hub.client("guest")
    code = bot.welcome["secret"]
    for why, name, secret, owner in [
        ("not_allowed", "robo", "a guess", "ann"),
        ("not_allowed", "robo-2", code, "ann"),
        ("name_taken", "ann", code, None),
        ("name_taken", "robo", PASSWORD, None),
        ("name_taken", "robo", "cy's own", "cy"),
        ("name_taken", "cy", PASSWORD, "ann"),
        ("not_found", "robo-2", code, "robo"),
        ("not_found", "robo-2", PASSWORD, "guest"),
        ("bad_request", "robo", None, "ann"),
    ]:
        local_hub.pass_time(60)  # or a wrong guess would hold up the next
        with refused(why):
            local_hub.client(name, secret, owner=owner)
    assert not bot.hung_up


@pytest.mark.parametrize("deed", ["reset", "ban", "erase"])
def test_it_goes_when_its_owner_is_locked_out(local_hub, ann, bot, deed):
    ann.close()
    local_hub.admin(deed, name="ann")
    assert bot.hung_up
    for secret in (PASSWORD, bot.welcome["secret"]):
        with refused("not_found" if deed == "erase" else "not_allowed"):
            local_hub.client("robo", secret, owner="ann")
    assert bool(local_hub.admin("members", find="robo")["members"]) == (deed != "erase")


def test_it_has_no_chat_and_no_password_of_its_own(local_hub, bot):
    for attempt in (
        lambda: bot.say("hello"),
        lambda: bot.register("its own", PASSWORD),
        lambda: local_hub.admin("reset", name="robo"),
    ):
        with refused("not_allowed"):
            attempt()


def test_a_limit_and_a_shut_door_keep_out_new_bots_alone(local_hub, bot, monkeypatch):
    monkeypatch.setattr(login, "MAX_BOTS_OF_A_MEMBER", 1)
    with refused("limit"):
        local_hub.client("robo-2", PASSWORD, owner="ann")
    local_hub.admin("door", mode="shut")
    with refused("not_allowed", "door"):
        local_hub.client("robo-2", PASSWORD, owner="ann")
    assert local_hub.client("robo", PASSWORD, owner="ann").welcome["name"] == "robo"
