"""What makes the page feel like a game: sounds, levels, a shared device, and finished games."""

import signal

import pytest

from tests.support.hub_process import eventually
from tests.support.playing import SHORT_GAME, move, play_moves, start_game

expect = pytest.importorskip("playwright.sync_api").expect

COUNT_SOUNDS = """() => {
    window.voices = 0;
    for (const kind of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const start = kind.prototype.start;
        kind.prototype.start = function (...when) { voices++; return start.apply(this, when); };
    }
}"""


def test_moves_are_heard_until_the_player_or_the_host_turns_sound_off(visit, hub):
    def voices_of(square):
        """How many tones and noises a move starts."""
        ann.page.evaluate("voices = 0")
        ann.reaches(move(bob, table, square)["ply"])
        return ann.page.evaluate("voices")

    ann, bob = visit("ann"), hub.client("bob")
    table = bob.create("boomboom", {"size": 12}, opponents=["me"])["table"]
    ann.go(f"#table/{table}")
    ann.reaches(ply=0)
    ann.page.evaluate(COUNT_SOUNDS)
    assert voices_of("a1") > 0
    voices_of("k11")
    assert voices_of("a1") < voices_of("k11")  # three squares filled, then eight
    ann.press("Turn sound off")
    assert voices_of("f1") == 0
    ann.press("Turn sound on")
    hub.admin("sound", "off")
    ann.button("Turn sound on").wait_for()
    assert voices_of("f6") == 0


def test_a_win_against_the_computer_offers_its_next_level(visit, hub):
    ann = visit("ann", phone=True)
    ann.game("Boom-boom").get_by_label("The computer’s level").select_option("medium")
    ann.press("Play the computer", "Boom-boom")
    watcher = hub.client("watcher")
    assert watcher.state(ann.table)["players"][1]["name"] == "medium"

    old = start_game(watcher, rival := hub.client("rival"))
    play_moves((watcher, rival), old, SHORT_GAME)
    ann.go(f"#review/{old}")
    ann.page.get_by_label("Against").select_option("easy")
    ann.page.get_by_role("img", name="Winning chances").wait_for()
    ann.page.get_by_role("slider").fill(str(len(SHORT_GAME) - 1))
    ann.sees(f"Move {len(SHORT_GAME)}:")
    ann.press("Play on from here")
    ann.play(SHORT_GAME[-1])
    ann.press("Play it")
    won = ann.table
    ann.press("Try medium")
    ann.arrives_at(won + 1)
    state = watcher.state(won + 1)
    assert (state["options"]["size"], state["players"][1]["name"]) == (4, "medium")


def test_a_preset_keeps_the_number_of_players(visit, hub):
    ann = visit("ann")
    table = ann.set_up_table("Detonator", **{"Players": "4", "Way to play": "tournament"})
    options = hub.client("watcher").state(table)["options"]
    assert (options["players"], options["ties"]) == (4, "coins")


def test_a_shared_device_is_passed_on_before_the_next_turn_or_hand(visit, hub):
    ann = visit("ann", phone=True)
    table = ann.set_up_table("Detonator", Opponent="me")
    ann.press("End turn")
    expect(ann.page.get_by_role("dialog", name="Pass the device to Player 2")).to_be_visible()
    ann.press("I’m Player 2")
    assert hub.client("watcher").state(table)["to_move"] == 1

    ann.follow("Lobby")
    ann.set_up_table("Duel", Opponent="me")
    ann.press("I’m Player 1")
    ann.touch(ann.page.locator(".choice").first)
    cover = ann.page.get_by_role("dialog", name="Pass the device to Player 2")
    backdrop = cover.evaluate("dialog => getComputedStyle(dialog, '::backdrop').backgroundColor")
    assert backdrop.startswith("rgb(")  # with no alpha, so nothing shows through


def test_a_finished_game_is_stepped_through_by_its_list_and_the_arrow_keys(visit, hub):
    ann, bob = visit("ann"), hub.client("bob")
    bob.join(table := ann.set_up_table("Boom-boom", Size="4"))
    for ply, square in enumerate(SHORT_GAME):
        ann.reaches(ply)
        move(bob, table, square) if ply % 2 else ann.play(square)
    ann.follow("Lobby")
    ann.follow("Finished games")
    ann.follow(f"Replay table {table}")
    turns = ann.page.get_by_role("region", name="Turns so far").get_by_role("button")
    ann.touch(turns.first)
    ann.sees_cell(SHORT_GAME[1], "empty")
    ann.page.keyboard.press("ArrowRight")
    ann.sees_cell(SHORT_GAME[1], "o piece, last move")
    expect(turns.nth(1)).to_have_attribute("aria-current", "step")


def test_an_invitations_link_seats_its_holder_and_chat_outlasts_a_restart(visit, hub):
    ann = visit("ann", phone=True)
    ann.press("Set up a table…", "Boom-boom")
    ann.page.get_by_label("Opponent").select_option("?")
    ann.fill("Their name", "Benjamin")
    ann.page.get_by_label("Clock").select_option("20+10")
    ann.press("Open the table")
    link = ann.page.get_by_label("Link for Benjamin").input_value()
    ben = visit("ben", link.removeprefix(ann.url))
    ben.press("Join")

    ann.reaches(ply=0)
    ann.fill("Message", "good luck")
    ann.press("Send")
    ben.sees("good luck")
    for element in (
        ann.page.get_by_role("heading", name="Your turn"),
        ann.page.get_by_role("timer").first,
    ):
        expect(element).to_be_in_viewport(ratio=0.99)
    hub.restart(signal.SIGTERM)
    watcher = hub.client("watcher")
    eventually(lambda: len(watcher.who()) == 3)
    ann.play("d4")
    ben.reaches(ply=1)
    expect(ben.page.get_by_role("log", name="Messages")).to_contain_text("good luck")
