"""The page on a small screen, under a hasty finger, with computers that answer at once."""

import pytest

from tests.support.playing import SHORT_GAME, move

expect = pytest.importorskip("playwright.sync_api").expect

SMALL_SCREENS = [{"width": 360, "height": 560}, {"width": 640, "height": 320}]

COVERED_CONTROLS = """() => [...document.querySelectorAll(".toast")].flatMap(toast => {
    const over = toast.getBoundingClientRect();
    const within = document.querySelector("dialog[open]") ?? document;
    return [...within.querySelectorAll("a, button, input, select, .cell")].filter(control => {
        const box = control.getBoundingClientRect();
        return !toast.contains(control) && box.left < over.right && box.right > over.left
            && box.top < over.bottom && box.bottom > over.top;
    }).map(control => control.outerHTML);
})"""

NOTE_EACH_PLY = """() => {
    window.plies = [];
    const note = changes => plies.push(...changes.map(change => Number(change.oldValue)));
    const filter = { attributeFilter: ["data-ply"], attributeOldValue: true };
    new MutationObserver(note).observe(document.querySelector(".table"), filter);
}"""


def in_view(*elements):
    for element in elements:
        expect(element).to_be_in_viewport(ratio=0.99)


def test_a_double_tap_does_not_reach_what_its_first_half_brought_up(visit):
    ann = visit("ann", phone=True)
    start = ann.button("Play the computer", "Boom-boom")
    start.evaluate("button => button.scrollIntoView({block: 'center'})")
    second_tap = ann.start_double_tap(start)
    ann.reaches(ply=0)
    ann.page.evaluate("addEventListener('click', () => { window.landed = true })")
    second_tap()
    assert not ann.page.evaluate("window.landed")

    second_tap = ann.start_double_tap(ann.cell("d4"))
    ann.reaches(ply=2)
    ann.page.evaluate("window.landed = false")
    second_tap()  # the square is the same, but a tap would now explode the piece on it
    assert not ann.page.evaluate("window.landed")


def test_no_turn_is_skipped_and_the_log_tells_them_all(visit, hub):
    bot = hub.client("bot")
    table = bot.create("boomboom", {"size": 19}, opponents=["me"])["table"]
    ann = visit("ann", f"#table/{table}")
    ann.reaches(ply=0)
    ann.page.evaluate(NOTE_EACH_PLY)
    squares = [f"{column}{row}" for column in "aceg" for row in (1, 3, 5, 7)]
    for square in squares:
        move(bot, table, square)
    ann.reaches(ply=len(squares))
    assert set(ann.page.evaluate("plies")) >= set(range(len(squares)))
    turns = ann.page.get_by_role("region", name="Turns so far").locator("p")
    expect(turns).to_contain_text(squares[::-1])
    bot.undo(table)
    expect(turns).to_have_count(len(squares) - 1)


def test_a_big_event_stays_until_the_player_acts(visit, hub):
    ann, bob = visit("ann", phone=True), hub.client("bob")
    bob.join(table := ann.set_up_table("Boom-boom"))
    ann.play("b2")
    ann.reaches(ply=1)
    move(bob, table, "h8")
    ann.play("b2")
    ann.press("Play it")
    ann.reaches(ply=3)
    move(bob, table, "h6")
    ann.reaches(ply=4)
    expect(event := ann.page.locator(".big-event")).to_contain_text("b2")
    ann.play("e1")
    expect(event).to_be_empty()


@pytest.mark.parametrize("size", SMALL_SCREENS, ids=["upright", "on its side"])
def test_what_is_needed_now_is_in_view_and_uncovered(visit, hub, size):
    ann, bob = visit("ann", phone=True, viewport=size), hub.client("bob")
    page, board = ann.page, ann.page.get_by_role("grid", name="Board")
    others = {"opponents": ["ann", "random", "random"], "clock": "5+3"}
    table = bob.create("detonator", {"players": 4}, seat=1, **others)["table"]
    ann.go(f"#table/{table}")
    ann.touch(page.locator(".next .primary"))
    in_view(board, ann.button("End turn"), page.get_by_role("term").filter(has_text="Points left"))
    hub.admin("announce", "Ten more minutes, everyone")
    in_view(page.get_by_text("Ten more minutes"))
    assert page.evaluate(COVERED_CONTROLS) == []
    ann.press("Your name: ann")
    assert page.evaluate(COVERED_CONTROLS) == []
    ann.press("Dismiss")

    table = bob.create("boomboom", {"size": 4}, opponents=["ann"])["table"]
    ann.go(f"#table/{table}")
    ann.press("Join")
    ann.sees("bob to move")
    move(bob, table, SHORT_GAME[0])
    bob.undo(table)
    in_view(board, ann.button("Allow it"), page.get_by_text("bob asks to take back"))
    place = board.bounding_box()
    bob.resign(table)
    in_view(board, page.get_by_text("You win!"), page.get_by_text("bob resigned."))
    in_view(ann.button("Rematch"))
    assert board.bounding_box() == place


def test_a_long_result_for_four_leaves_room_for_a_rematch(visit, hub):
    name = "W" * 16
    player = hub.client(name, kind="human")
    table = player.create("detonator", {"players": 4}, opponents=["me"] * 3)["table"]
    while (state := player.state(table))["status"] == "playing":
        player.move(table, state["revision"], "end")
    card = f"#card/{name}/{player.welcome['secret']}"
    person = visit(link=card, phone=True, viewport=SMALL_SCREENS[1])
    person.sees("What shall we play")
    person.go(f"#table/{table}")
    in_view(person.page.locator(".result p"), person.button("Rematch"))
