import random
import socket

import pytest

import kaboard
from tests.support.hub_process import PATIENCE, eventually, run_kaboard
from tests.support.playing import SHORT_GAME, move, play_moves


def test_a_phone_is_playing_within_three_taps(visit):
    ann = visit(phone=True)
    assert not ann.page.evaluate("isSecureContext")
    ann.page.get_by_label("Your name").wait_for()
    ann.page.keyboard.type("Mary Ann ")
    ann.press("Let’s go")
    ann.press("Play the computer", "Boom-boom")
    ann.play("d4")
    ann.reaches(ply=2)
    ann.sees("Your turn")
    ann.sees("Mary_Ann")


def test_two_browsers_play_boomboom_by_a_link_then_replay_it_and_play_again(visit):
    ann = visit("ann")
    ann.set_up_table("Boom-boom", Size="4", Clock="5+3")
    link = ann.page.get_by_label("Link to this table").input_value()
    assert link.startswith(ann.url)
    bob = visit("bob", link.removeprefix(ann.url))
    bob.press("Join")
    for ply, square in enumerate(SHORT_GAME):
        (ann, bob)[ply % 2].play(square)
    ann.sees("You win!")
    bob.sees("ann wins")

    bob.press("First move")
    bob.sees_cell("b3", "empty")
    bob.press("Next move")
    bob.press("Next move")
    bob.sees("bob placed a piece on d2.")
    bob.press("Previous move")
    bob.sees_cell("d2", "empty")
    with bob.page.expect_download() as download:
        bob.press("Save record")
    assert '"winners": [0]' in run_kaboard("replay", "--json", download.value.path()).stdout

    ann.press("Rematch")
    ann.button("Never mind").wait_for()
    bob.fill("Message", "one moment")
    bob.press("Send")
    ann.sees("one moment")
    bob.press("Rematch")
    for person in (ann, bob):
        person.arrives_at(table=2)
    ann.sees("bob to move")


def test_a_whole_game_of_detonator_by_tapping(visit, hub):
    ann, bob, rng = visit("ann", phone=True), hub.client("bob"), random.Random(1)
    table = ann.set_up_table("Detonator", **{"Start bombs": "1", "Start spikes": "1"})
    bob.join(table)
    ann.sees("Your turn")
    while (state := bob.state(table))["status"] == "playing":
        if state["legal"]:
            move(bob, table, "end")
            continue
        ann.reaches(state["ply"])
        steps = sorted(ann.marked("legal"))
        if steps and rng.random() < 0.25:
            ann.tap(rng.choice(steps))
            while ann.button("Back").count():
                ann.touch(ann.page.locator(".choice").last)
        else:
            ann.press("End turn")
            if ann.button("Yes, do it").count():
                ann.press("Yes, do it")
        eventually(lambda ply=state["ply"]: bob.state(table)["ply"] > ply)
    assert state["result"]["reason"] == "rules"
    ann.sees(state["result"]["text"])


def test_a_step_with_a_bomb_and_a_spike_is_previewed_and_laid(visit, hub):
    ann = visit("ann")
    options = {"Setup": "fair", "Start bombs": "1", "Start spikes": "1", "Opponent": "me"}
    table = ann.set_up_table("Detonator", **options)
    ann.sees("Pick a marked square")
    target = min(ann.marked("legal"))
    ann.tap(target)
    ann.press("Back")
    ann.tap(target)
    ann.press("Both on a1")
    ann.button("East").hover()
    assert ann.marked("preview") == {"a1", "b1", "c1"}
    ann.press("East")
    ann.page.get_by_role("gridcell", name="east bomb, spike, in danger").wait_for()
    view = hub.client("watcher").state(table)["view"]
    assert (view["bombs"], view["spikes"], view["players"][0]["at"]) == (
        {"a1": "e"},
        ["a1"],
        target,
    )


def test_a_browser_plays_and_chats_with_telnet(visit, hub):
    def read_until(words):
        assert any(words in line for line in terminal)

    def type_line(line):
        connection.sendall(f"{line}\r\n".encode())

    connection = socket.create_connection(("127.0.0.1", hub.ports["telnet"]), PATIENCE)
    with connection, connection.makefile(encoding="utf-8", errors="replace") as terminal:
        type_line("bob\r\nnew boomboom size=4")
        ann = visit("ann")
        ann.press("Join table 1")
        for ply, square in enumerate(SHORT_GAME):
            ann.reaches(ply)
            ann.sees("Your turn" if ply % 2 else "bob to move")
            ann.play(square) if ply % 2 else type_line(square)
        ann.sees("bob wins")
        ann.fill("Message", "well played")
        ann.press("Send")
        read_until("well played")
        type_line("say thank you")
        ann.sees("thank you")


def test_a_game_with_no_grid_is_played_with_buttons(visit):
    ann = visit("ann")
    ann.press("Play the computer", "Duel")
    ann.arrives_at(table=1)
    card, rematch = ann.page.locator(".choice").first, ann.button("Rematch")
    while True:
        card.or_(rematch).wait_for()
        if rematch.count():
            break
        card.click()
    ann.sees("Two tricks.")


def test_moves_are_marked_previewed_and_refused_with_a_reason(visit, hub):
    ann, bob = visit("ann"), hub.client("bob")
    bob.join(table := ann.set_up_table("Boom-boom", Size="4"))
    ann.play("a1")
    ann.sees("bob to move")
    ann.tap("d4")
    ann.sees("It isn’t your turn yet.")
    move(bob, table, "c2")
    ann.reaches(ply=2)
    position = kaboard.load_game("boomboom").start(size=4).play("a1").play("c2")
    assert ann.marked("legal") == set(position.legal())
    ann.cell("a1").hover()
    assert ann.marked("preview") == {"b1", "a2", "b2", "c2"}
    ann.tap("d3")
    with pytest.raises(kaboard.IllegalMove) as refusal:
        position.play("d3")
    ann.sees(str(refusal.value)[1:])  # the page may give it a capital
    assert bob.state(table)["ply"] == 2


def test_a_finger_confirms_its_move_on_the_largest_board(visit, hub):
    ann = visit("ann", phone=True)
    table = ann.set_up_table("Boom-boom", Size="19", Opponent="me")
    ann.play("r19")
    ann.play("s19")
    ann.sees("Tap s19 again")
    assert hub.client("watcher").state(table)["ply"] == 0
    ann.tap("s19")
    ann.sees_cell("s19", "x piece, last move")
    box = ann.cell("s19").bounding_box()
    assert box["x"] + box["width"] <= 360


def test_the_keyboard_alone_can_play(visit):
    ann = visit("ann")
    ann.set_up_table("Boom-boom", Size="4", Opponent="me")
    ann.sees_cell("a1", "empty, playable")
    for key in ("Tab", "ArrowDown", "End", "ArrowRight", "Enter"):
        ann.page.keyboard.press(key)
    ann.sees_cell("d2", "x piece, last move")
    for key in ("Home", "PageDown", "Space"):
        ann.page.keyboard.press(key)
    ann.sees_cell("a4", "o piece, last move")
    ann.page.get_by_text("Type a move").press("Enter")
    ann.page.keyboard.press("Tab")
    ann.page.keyboard.type("A1\n")
    ann.sees_cell("a1", "x piece, last move")


NOTE_FLIPS = """() => addEventListener("animationstart", ({animationName, target}) => {
    if (animationName !== "turn-up") return;
    const delay = parseFloat(getComputedStyle(target).animationDelay);
    (window.flips ??= {})[target.parentElement.dataset.cell] = delay;
})"""


def test_a_chain_ripples_outward_unless_motion_is_reduced(visit, hub):
    player = hub.client("ann")
    table = player.create("boomboom", {"size": 6}, opponents=["me"])["table"]
    play_moves([player, player], table, ["a1", "c1", "f6", "d1", "a6", "e1"])
    lively = visit("lively", f"#table/{table}", reduced_motion="no-preference")
    calm = visit("calm", f"#table/{table}")
    for watcher in (lively, calm):
        watcher.reaches(ply=6)
        watcher.page.evaluate(NOTE_FLIPS)
    move(player, table, "a1")
    flips = eventually(lambda: lively.page.evaluate("window.flips?.e1 && flips"))
    assert flips["a1"] < flips["b1"] == flips["b2"] < flips["c1"] < flips["d1"] < flips["e1"]
    calm.sees_cell("e1", "x piece, just changed")
    assert calm.page.evaluate("[window.flips, document.getAnimations().length]") == [None, 0]


NOTE_SLIDES = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        (window.slid ??= []).push(this.closest(".cell")?.dataset.cell);
        return animate.apply(this, how);
    };
}"""


def test_a_piece_that_steps_slides_there(visit):
    ann = visit("ann", reduced_motion="no-preference")
    ann.set_up_table("Detonator", **{"Setup": "fair", "Start bombs": "1", "Opponent": "me"})
    ann.sees("Pick a marked square")
    ann.page.evaluate(NOTE_SLIDES)
    ann.tap(target := min(ann.marked("legal")))
    ann.press("Just step")
    assert eventually(lambda: ann.page.evaluate("window.slid")) == [target]


def test_hint_undo_clocks_and_resigning(visit, hub):
    ann, bob = visit("ann"), hub.client("bob")
    bob.join(table := ann.set_up_table("Boom-boom", Size="4", Clock="20+10"))
    ann.press("Hint")
    ann.button("Play it").wait_for()
    ann.page.keyboard.press("Enter")
    ann.reaches(ply=1)
    ann.page.get_by_role("timer").last.filter(has_text="19:").wait_for()
    ann.press("Undo")
    ann.sees("You asked to take back your turn.")
    bob.undo(table)
    ann.reaches(ply=0)

    ann.play("a1")
    bob.wait(table)
    move(bob, table, "d4")
    bob.undo(table)
    ann.press("Refuse")
    ann.sees_no("asks to take back")
    ann.press("Resign")
    ann.press("Cancel")
    assert bob.state(table)["status"] == "playing"
    ann.press("Resign")
    ann.press("Resign")
    ann.sees("bob wins")


def test_a_table_for_four_asks_about_each_seat(visit, hub):
    ann = visit("ann")
    ann.press("Set up a table…", "Detonator")
    ann.page.get_by_label("Players").select_option("4")
    for seat, wish in (("2 (opponent)", ""), ("3 (partner)", "?"), ("4 (opponent)", "easy")):
        ann.page.get_by_label(f"Player {seat}").select_option(wish)
    ann.page.get_by_role("textbox", name="Their name").fill("dann")
    ann.press("Open the table")
    ann.sees("Nobody here is called dann.")
    state = hub.client("watcher").state(ann.table)
    assert [player and player["name"] for player in state["players"]] == ["ann", None, None, "easy"]
    assert state["reserved"] == [None, None, "dann", None]
    ann.press("Leave the table")
    ann.sees("What shall we play")
