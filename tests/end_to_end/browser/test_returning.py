import signal

from tests.support.playing import SHORT_GAME, move

OUT_OF_REACH = "No connection"


def test_a_game_goes_on_after_a_reload_and_after_the_hub_is_killed(visit, hub):
    ann, bob = visit("ann"), hub.client("bob")
    bob.join(table := ann.set_up_table("Boom-boom", Size="4"))
    for ply, square in enumerate(SHORT_GAME):
        ann.reaches(ply)
        if ply == 2:
            ann.page.reload()
        if ply == 3:
            hub.stop(signal.SIGKILL)
            ann.sees(OUT_OF_REACH)
            hub.start()
            bob = hub.client("bob", bob.welcome["secret"])
        move(bob, table, square) if ply % 2 else ann.play(square)
    ann.sees("You win!")
    ann.sees_no(OUT_OF_REACH)


def test_a_link_that_goes_silent_is_noticed_and_replaced(visit, hub):
    ann = visit()
    ann.page.clock.install()
    ann.page.reload()
    ann.sign_in("ann")
    ann.set_up_table("Boom-boom", Opponent="me", Clock="5+3")
    hub.process.send_signal(signal.SIGSTOP)
    try:
        ann.page.clock.run_for("00:05")
        assert ann.page.get_by_text(OUT_OF_REACH).is_visible()
        ann.page.clock.run_for("01:00")
        # The real clock may be running, so the page's own must not stand still.
        assert ann.page.get_by_role("timer").first.inner_text().startswith("3:")
    finally:
        hub.process.send_signal(signal.SIGCONT)
    ann.sees_no(OUT_OF_REACH)
    ann.play("d4")
    ann.reaches(ply=1)


def test_a_new_tab_takes_the_seat_and_the_old_one_can_take_it_back(visit):
    first = visit("ann")
    first.set_up_table("Boom-boom", Opponent="me")
    second = first.another_tab()
    second.go()
    second.follow("Your turn: table 1")
    first.sees("You are playing in another tab")
    second.play("d4")
    second.reaches(ply=1)
    first.press("Carry on here")
    first.reaches(ply=1)
    second.sees("You are playing in another tab")


def test_a_guest_keeps_their_win_after_a_reload_and_under_a_new_name(visit, hub):
    ann, bob = visit("ann"), hub.client("bob")
    bob.join(table := ann.set_up_table("Boom-boom", Size="4"))
    bob.resign(table)
    ann.page.reload()
    ann.sees("You win!")
    code = ann.page.evaluate("JSON.parse(localStorage['kaboard.player']).secret")
    ann.page.goto("about:blank")
    hub.client("annie", code)  # on another device, which frees the name
    stranger = hub.client("ann")
    ann.go(f"#table/{table}")
    ann.sees("Someone else has the name ann")
    ann.sign_in("anna")
    ann.sees("You win!")
    assert sorted(person["name"] for person in stranger.who()) == ["ann", "anna", "bob"]


def test_projectors_are_nobody_and_leave_each_other_alone(visit, hub):
    first, ann = visit(link="#screen"), hub.client("ann")
    first.sees("Scan to play")
    second = first.another_tab()
    second.go("#screen")
    second.sees("Scan to play")
    ann.create("boomboom", opponents=["me"])
    for screen in (first, second):
        screen.sees("Table 1")
    assert [person["name"] for person in ann.who()] == ["ann"]


def test_a_hubs_password_is_asked_for_once_and_chat_can_be_off(visit, start_hub):
    ann = visit(hub=start_hub("--password", "sesame", "--no-chat"))
    ann.fill("Your name", "ann")
    ann.fill("The room’s password", "barley")
    ann.press("Let’s go")
    ann.sees("not the room's password")
    ann.fill("The room’s password", "sesame")
    ann.sign_in("ann")
    ann.page.reload()
    ann.sees("What shall we play, ann?")
    assert ann.page.get_by_label("Message").filter(visible=True).count() == 0
