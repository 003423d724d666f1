"""What waits for a player, on a phone."""

import re

import pytest

from tests.support.examples import install_examples
from tests.support.hub_process import environment
from tests.support.playing import move

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_inbox_outlasts_a_reload_and_can_be_answered(hub, visit):
    ann, bob = visit("ann", phone=True), hub.client("bob")
    played, declined = (bob.create("boomboom", opponents=["ann"])["table"] for _ in range(2))
    ann.sees("bob invites you to Boom-boom.")
    ann.page.reload()
    expect(ann.page).to_have_title("(2) kaboard")
    ann.check_view()
    ann.press(f"No thanks: table {declined}")
    expect(ann.page).to_have_title("(1) kaboard")
    assert bob.state(declined)["closed"] == "ann declined the invitation"
    ann.press(f"Join table {played}")
    ann.arrives_at(played)
    ann.follow("Lobby")
    ann.sees("What shall we play")
    move(bob, played, "a1")
    ann.sees(f"Your turn in Boom-boom, table {played}.")
    bob.resign(played)
    ann.sees("has ended.")
    ann.page.reload()
    ann.press("Inbox: 1 waiting")
    ann.check_view()
    ann.touch(ann.page.get_by_role("dialog").get_by_role("link", name="See how"))
    expect(ann.page).to_have_title(re.compile("^You win!"))
    rematch = bob.rematch(played)["table"]
    ann.sees("bob wants a rematch")
    ann.press(f"No thanks: table {rematch}")
    ann.sees_no("bob wants a rematch")


def test_draws_and_chat_at_a_table_on_other_terms(hub, visit):
    bob = hub.client("bob", kind="human")
    table = bob.create("boomboom", {"size": 5}, clock="20+10")["table"]
    ann = visit("ann", phone=True)
    ann.press("Play a person", "Boom-boom")
    ann.sees("size 5 · 20 minutes each")
    ann.press(f"Join table {table}")
    ann.arrives_at(table)
    bob.say("good luck", table)
    ann.sees("bob says: good luck")
    ann.page.reload()
    ann.press("Chat: 1 unread")
    expect(ann.page.get_by_role("log", name="Messages")).to_contain_text("good luck")
    expect(ann.button("Chat: 1 unread")).to_have_count(0)

    ann.use_tool("Offer a draw")
    ann.press("Offer a draw")
    ann.sees("You offered a draw.")
    bob.decline(table)
    ann.sees("bob refused the draw.")
    bob.draw(table)
    ann.press("Agree")
    ann.sees("It’s a draw")


def test_an_inviter_hears_of_an_absent_friend_and_of_a_refusal(hub, visit):
    bob = hub.client("bob", kind="human")
    bob.register("correct horse")
    ann = visit("ann", phone=True)
    table = ann.set_up_table("Boom-boom", Opponent="bob")
    bob.close()
    ann.sees("bob is away")
    ann.follow("Lobby")
    ann.sees("Your games")
    hub.client("bob", "correct horse").decline(table, what="invitation")
    ann.sees(f"Table {table} is closed: bob declined")


def test_a_draw_among_three_says_who_must_agree_and_the_absent_are_claimed(
    start_hub, visit, tmp_path
):
    hub = start_hub(env=environment(*install_examples(tmp_path / "site")))
    ann, bob, cy = visit("ann", hub=hub), hub.client("bob"), hub.client("cy")
    table = ann.set_up_table("Tricks", Players="3")
    bob.join(table)
    cy.join(table)
    bob.draw(table)
    ann.press("Agree")
    ann.sees("Still to agree: cy.")
    assert not ann.button("Claim the win").count()
    cy.close()
    ann.button("Claim the win").wait_for()
