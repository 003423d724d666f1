"""A turn of several steps, typed."""

from tests.clients.telnet.people import Person


def test_walking_far_and_stepping_back_shows_the_other_side_nothing_yet(local_hub):
    ann = Person(local_hub, "ann", "new detonator board=meadow blasts=2")
    bob = Person(local_hub, "bob", "join 1")
    assert "no step to take back" in ann.type("back")
    assert "ann walked a1-a2-a3." in ann.type("a3")
    bob.look()
    assert "ann walked a1-a2." in ann.type("back")
    assert not bob.look().strip("> \n")
    assert "after two blasts" in ann.type("rules")


def test_a_hint_can_be_typed_back_as_the_whole_turn(local_hub):
    ann = Person(local_hub, "ann", "new detonator board=twins vs me", "hint")
    local_hub.finish_searches()
    hinted = ann.look().partition("To do that, type: ")[2].partition("\n")[0]
    ann.type(hinted)
    assert local_hub.client("watcher").state(1)["to_move"] == 1
