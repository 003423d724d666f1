from kaboard_telnet.drawing.layout import HEIGHT
from tests.clients.telnet.people import Person, at_one_table


def test_a_flood_of_chat_leaves_the_board_on_the_screen(local_hub):
    ann, _ = at_one_table(local_hub, "boomboom")
    screen, rude = ann.type("board"), Person(local_hub, "rude")
    for number in range(25):
        rude.type(f"yell line {number}")
        screen += ann.look()
    assert "line 0" in screen and "more chat" in screen
    assert len(screen.strip().splitlines()) <= HEIGHT + 1
    assert "line 24" in ann.type("")


def test_ignoring_and_reporting(local_hub):
    ann, rude = Person(local_hub, "ann"), Person(local_hub, "rude", "yell boo")
    assert "The host has been told" in ann.type("report RUDE he said boo")
    assert local_hub.admin("overhear")["reports"][0]["reason"] == "he said boo"
    assert "You are ignoring rude." in ann.type("ignore Rude")
    rude.type("yell boo again")
    assert ann.look() == ""
    assert "You are ignoring nobody." in ann.type("unignore rude")


def test_a_renamed_player_plays_on(local_hub):
    ann, _ = at_one_table(local_hub)
    local_hub.admin("rename", name="ann", to="anna")
    assert "changed your name to anna" in ann.look()
    assert "table 1" in ann.type("tables")
