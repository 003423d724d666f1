"""The list of bots that stay."""

import pytest

from kaboard_sdk import HubError


def test_a_bot_is_listed_with_its_ratings_until_it_goes(hub):
    kid, bot = hub.client("kid", kind="human", push=True), hub.client("robot")
    for player in (kid, bot):
        player.register("long secret")
    assert bot.stay(["Duel", "boom-boom", "duel"]) == ["boomboom", "duel"]
    listed = [{"name": "robot", "games": {"boomboom": None, "duel": None}}]
    assert kid.bots() == kid.lobby(follow=True)["bots"] == listed

    table = kid.create("duel", opponents=["robot"])["table"]
    state = bot.join(table)
    while state["status"] == "playing":
        mover = (kid, bot)[state["to_move"]]
        mover.move(table, state["revision"], mover.state(table)["legal"][0])
        state = kid.state(table)
    (rated,) = kid.top("duel", kind="bot")
    assert kid.bots() == [{"name": "robot", "games": {"boomboom": None, "duel": rated["rating"]}}]
    assert [row["name"] for row in kid.top("duel", kind="human")] == ["kid"]
    assert len(kid.top("duel")) == 2

    bot.close()
    while kid.notification(60)[1].get("bots") != []:
        pass


def test_a_person_cannot_pass_for_a_bot(shared_hub):
    with pytest.raises(HubError, match="only a bot"):
        shared_hub.client("ann", kind="human").stay()
