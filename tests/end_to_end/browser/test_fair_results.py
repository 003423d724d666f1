from tests.support.playing import move


def test_the_page_says_what_is_rated_who_had_a_hint_and_what_changed(hub, visit):
    ann, bob = visit("ann", phone=True), hub.client("bob", kind="human")
    table = bob.create("boomboom", {"size": 4}, seat=1, opponents=["ann"])["table"]
    bob.register("sesame")
    ann.go(f"#table/{table}")
    ann.press("Join")
    ann.sees("unrated: a guest is playing")
    ann.play("b3")
    bob.wait(table)
    bob.hint(table)
    ann.sees("had a hint")
    move(bob, table, "d2")
    bob.resign(table)
    ann.sees("You win!")
    ann.check_view()


def test_a_game_that_the_host_closed_is_no_draw(hub, visit):
    ann = visit("ann")
    table = ann.set_up_table("Boom-boom", Opponent="me")
    ann.play("d4")
    ann.reaches(ply=1)
    hub.admin("close", table)
    ann.follow("Lobby")
    ann.follow("Finished games")
    ann.sees("Boom-boom · no result")
