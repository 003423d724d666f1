import signal

from tests.support.playing import SHORT_GAME, move

OUT_OF_REACH = "No connection"
# A window's name outlasts a reload.
COUNT_RELOADS = "addEventListener('beforeunload', () => { window.name = Number(window.name) + 1 })"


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


def test_a_taken_name_needs_its_code_and_a_kept_name_its_password(visit):
    laptop = visit("ann")
    laptop.press("Your name: ann")
    code = laptop.page.locator(".code").inner_text()

    phone = visit(phone=True)
    phone.fill("Your name", "ANN")
    phone.press("Let’s go")
    phone.sees("is taken")
    phone.fill("Is that you? Your password or resume code", code)
    phone.press("Let’s go")
    phone.press("Your name: ann")
    phone.fill("New password", "correct horse")
    phone.press("Show")
    assert phone.page.get_by_label("New password").get_attribute("type") == "text"
    phone.press("Keep it")
    phone.sees_no("New password")
    assert "correct horse" not in phone.page.evaluate("JSON.stringify(localStorage)")

    phone.press("Your name: ann")
    phone.fill("New password", "battery staple")
    phone.press("Change it")
    phone.sees("Your password is changed.")
    phone.page.reload()
    phone.press("Your name: ann")
    phone.press("Sign out")
    phone.fill("Your name", "ann")
    phone.press("Let’s go")
    phone.fill("Is that you? Your password or resume code", "correct horse")
    phone.press("Let’s go")
    phone.sees("the host can reset it")
    phone.fill("Is that you? Your password or resume code", "battery staple")
    phone.press("Let’s go")
    phone.sees("What shall we play, ann?")


def test_signing_out_warns_a_guest_in_mid_game_and_signs_out_every_tab(visit):
    first = visit("ann")
    first.set_up_table("Boom-boom", Opponent="me")
    second = first.another_tab()
    second.go()
    first.sees("You are playing in another tab")
    second.press("Your name: ann")
    second.press("Sign out")
    second.sees("You are in the middle of a game")
    first.page.evaluate(COUNT_RELOADS)
    second.press("Sign out")
    for tab in (second, first):
        tab.sees("Come and play")
    assert second.page.evaluate("localStorage.length") == 0
    assert first.page.evaluate("window.name") == "1"


def test_a_guest_keeps_their_win_after_a_reload_and_under_a_new_name(visit, hub):
    ann, bob = visit("ann"), hub.client("bob")
    bob.join(table := ann.set_up_table("Boom-boom", Size="4"))
    bob.resign(table)
    ann.page.reload()
    ann.sees("You win!")
    code = ann.page.evaluate("JSON.parse(localStorage['kaboard.player.ann']).secret")
    hub.client("annie", code)  # on another device, which frees the name
    stranger = hub.client("ann")
    ann.page.reload()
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
    ann.fill("The hub’s password", "barley")
    ann.press("Let’s go")
    ann.sees("not this hub's password")
    ann.fill("The hub’s password", "sesame")
    ann.sign_in("ann")
    ann.page.reload()
    ann.sees("What shall we play, ann?")
    assert ann.page.get_by_label("Message").filter(visible=True).count() == 0
