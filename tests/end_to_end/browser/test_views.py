import pytest

from tests.clients.web.mischief import MARKUP, installed_in
from tests.support.playing import SHORT_GAME, move, play_moves, start_game

LONGEST_NAME = "W" * 20


def shows_no_markup(person):
    return person.page.locator('#owned, img[src="x"]').count() == 0


def test_a_chat_line_holding_html_stays_text(visit, hub):
    ann = visit("ann")
    hub.client("bob").say(MARKUP)
    ann.sees(f"bob {MARKUP}")
    ann.fill("Message", "<script>alert(1)</script>")
    ann.press("Send")
    ann.sees("ann <script>alert(1)</script>")
    assert shows_no_markup(ann)


def test_a_plugins_words_and_pictures_stay_inert(visit, start_hub, tmp_path):
    ann = visit("ann", hub=start_hub(env=installed_in(tmp_path)))
    ann.set_up_table(MARKUP, Opponent="me")
    ann.tap("b")
    ann.page.locator(".refused", has_text=MARKUP).wait_for()
    ann.cell("b").get_by_text("?").wait_for()
    ann.use_tool("Rules")
    ann.page.get_by_role("dialog").locator("p", has_text=MARKUP).wait_for()
    assert shows_no_markup(ann)
    ann.press("Close")
    ann.page.get_by_role("gridcell").first.click()
    ann.press(MARKUP)
    ann.press("Yes, do it")
    ann.sees("Player 1 wins")
    assert shows_no_markup(ann)
    assert ann.page.evaluate("window.owned") is None


def test_the_projector_shows_how_to_join_and_follows_games(visit, hub):
    screen = visit(link="#screen", viewport={"width": 1920, "height": 1080})
    screen.sees(screen.url.removeprefix("http://").rstrip("/"))
    code = screen.page.get_by_role("img", name=f"QR code for {screen.url}")
    assert code.locator("path").bounding_box()["width"] > 100

    players = hub.client("ann"), hub.client("bob")
    table = start_game(*players)
    screen.sees("ann to move")
    screen.check_view()
    play_moves(players, table, SHORT_GAME)
    finished = screen.page.get_by_role("article").filter(has_text="ann wins")
    finished.locator('[data-cell="b1"]', has_text="x").wait_for()


def test_a_watcher_follows_a_game_but_cannot_move(visit, hub):
    ann, bob = hub.client("ann"), hub.client("bob")
    table = start_game(ann, bob)
    cleo = visit("cleo", "#table/99")
    cleo.sees("There is no table 99.")
    cleo.follow("Back to the lobby")
    cleo.follow(f"Watch: table {table}")
    cleo.tap("a1")
    cleo.sees("You are watching this game.")
    move(ann, table, "b2")
    cleo.sees_cell("b2", "x piece, last move")
    assert cleo.marked("legal") == set()


def test_a_turn_at_another_table_is_announced_once(visit, hub):
    ann, bob = visit("ann"), hub.client("bob")
    table = ann.set_up_table("Boom-boom")
    ann.follow("Lobby")
    ann.sees("Your games")
    bob.join(table)
    ann.sees(f"Your turn in Boom-boom, table {table}.")
    ann.page.reload()
    ann.sees("Your turn")
    ann.sees_no("Waiting for you")
    assert not ann.page.locator(".toast").count()

    ann.follow(f"Your turn: table {table}")
    ann.play("d4")
    ann.reaches(ply=1)
    ann.follow("Lobby")
    ann.sees("Return")
    move(bob, table, "a1")
    ann.follow("Go there")
    ann.reaches(ply=2)


@pytest.mark.parametrize(
    "device",
    [{"phone": True, "color_scheme": "light"}, {"color_scheme": "dark"}],
    ids=["light phone", "dark laptop"],
)
def test_every_view_fits_and_is_accessible(visit, hub, device):
    rivals = hub.client("ann"), hub.client("bob")
    for rival in rivals:
        rival.register("correct horse")
    finished = start_game(*rivals)
    play_moves(rivals, finished, SHORT_GAME)
    person = visit(**device)
    person.sees("Come and play")
    person.check_view()

    person.sign_in(LONGEST_NAME)
    rivals[0].say("x" * 300)
    person.sees("xxx")
    person.sees("bob bot")
    person.check_view()

    person.press("Set up a table…", "Detonator")
    person.page.get_by_label("Clock").select_option("5+3")
    person.check_view()
    person.press("Open the table")
    person.sees("Waiting for players")
    person.check_view()

    rivals[0].join(person.table)
    person.sees("Your turn")
    person.check_view()
    dice = person.page.locator(".fact", has_text="Dice").bounding_box()
    assert dice["y"] + dice["height"] <= person.page.viewport_size["height"]

    person.press(f"Your name: {LONGEST_NAME}")
    person.sees("this code")
    person.check_view()

    person.go("#lobby")
    person.sees("Your games")
    person.check_view()

    person.go(f"#table/{finished}")
    person.sees("ann wins")
    person.check_view()
    person.use_tool("Rules")
    person.sees("How to play Boom-boom")
    person.check_view()

    person.go("#ratings")
    person.page.get_by_role("row", name="1 ann").wait_for()
    person.check_view()
