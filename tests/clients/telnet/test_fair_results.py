from tests.clients.telnet.people import Person, at_one_table


def registered(local_hub):
    ann = Person(local_hub, "ann", "register sesame", "new boomboom size=4")
    bob = Person(local_hub, "bob", "register sesame", "join 1")
    ann.type("b3")
    bob.type("d2")
    ann.look()
    return ann, bob


def flat(screen):
    return " ".join(screen.split())


def test_a_table_says_whether_it_is_rated_and_why_not(local_hub):
    ann, _ = at_one_table(local_hub)
    assert "Unrated: a guest is playing." in flat(ann.type("board"))


def test_a_hint_is_told_and_the_ratings_are_shown_at_the_end(local_hub):
    ann, bob = registered(local_hub)
    assert "Rated." in ann.type("board", "hint")
    local_hub.finish_searches()
    assert "ann has had a hint, and can lose rating" in flat(bob.look())
    ann.type("resign")
    assert "Ratings: ann -" in (screen := flat(bob.look())) and ", bob +" in screen
