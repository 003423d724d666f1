"""The host's console, with a pupil on a phone."""

from tests.support.playing import SHORT_GAME, play_moves, refused, start_game


def open_console(visit, hub):
    link = "#" + hub.admin("console").stdout.strip().partition("#")[2]
    console = visit(link=link)
    console.sees("Here now")
    return console, link


def test_a_class_list_is_checked_and_its_members_are_looked_after(visit, hub, tmp_path):
    console, _ = open_console(visit, hub)
    console.follow("Members")
    (file := tmp_path / "class.csv").write_text("Müller;Zoë\nLee;Sam\nRoe;Teacher\n", "cp850")
    console.page.get_by_label("A list of names").set_input_files(file)
    console.sees("encoding is a guess")
    console.page.get_by_label("Alphabet").select_option("cp850")
    console.sees_no("encoding is a guess")
    console.page.get_by_label("Name", exact=True).select_option("2")
    console.sees("Zoë-Zoë")
    console.page.get_by_label("Then", exact=True).select_option("1")
    console.fill("Group", "7B")
    console.touch(console.page.get_by_label("Line 3"))
    console.sees("Left out")
    console.check_view()
    assert hub.admin("members", "--json").stdout == "[]\n"
    console.press("Make 2 accounts")
    console.sees("No phone can scan these")
    assert console.page.locator("dialog dd").first.inner_text() == "Zoë-Müller"  # with no group
    old_password = console.page.locator("dialog code").first.inner_text()
    assert old_password not in console.page.locator("dialog .qr").first.get_attribute("aria-label")
    console.press("Close")

    console.fill("Find someone", "mul")
    console.sees_no("Sam-Lee")
    console.press("Zoë-Müller")
    console.press("New password and card")
    console.press("Replace it")
    password = console.page.locator("dialog code").inner_text()
    console.press("Close")
    assert password != old_password and hub.client("Zoë-Müller", password).welcome["registered"]

    console.fill("Find someone", "")
    console.sees("Sam-Lee")
    console.touch(console.page.get_by_label("Choose all of 7B"))
    console.check_view()
    console.press("Move…")
    console.fill("Their new group", "8B")
    console.press("Move them")
    console.touch(console.page.get_by_label("Choose all of 8B"))
    console.press("Erase")
    console.press("Erase them")
    console.sees("There are no members yet")


def test_a_ban_clears_open_screens_and_offers_to_shut_the_door(visit, hub):
    (console, _), zoe = open_console(visit, hub), visit("Zoë")
    hub.client("rude").say("boo to you")
    zoe.sees("boo to you")
    console.touch(console.button("rude").first)
    console.press("Ban")
    zoe.sees_no("boo to you")
    console.press("Shut the door")
    console.sees("The door has been shut")
    visit().sees("No new names today")
    console.press("Open the door")
    console.sees_no("The door has been shut")


def test_a_renamed_or_erased_pupil_leaves_the_lists_that_are_open(visit, hub):
    zoe, rude = hub.client("Zoë", kind="human"), hub.client("rude", kind="human")
    for client in (zoe, rude):
        client.register("blue sky 9")
    play_moves([zoe, rude], start_game(zoe, rude), SHORT_GAME)
    finished, ratings = visit(link="#finished"), visit("ann", "#ratings")
    finished.press("I have a password or code")
    finished.fill("Your password or code", "blue sky 9")
    finished.sign_in("Zoë")
    for person in (finished, ratings):
        person.sees("rude")
    hub.admin("rename", "rude", "Rudi")
    for person in (finished, ratings):
        person.sees("Rudi")
    hub.admin("erase", "Rudi", "--yes")
    for person in (finished, ratings):
        person.sees_no("Rudi")


def test_the_console_keeps_order_until_it_is_locked(visit, hub):
    console, link = open_console(visit, hub)
    visit(link=link).sees("used already")
    zoe = visit("Zoë", phone=True)
    hub.client("rude").say("boo")
    zoe.press("rude")
    zoe.press("Tell the host")
    console.sees("Zoë reported")
    console.check_view()
    console.page.get_by_label("Chat", exact=True).select_option("phrases")
    zoe.press("Good luck!")
    console.sees("Good luck!")
    console.page.reload()
    console.touch(console.button("Zoë").first)
    console.fill("New name", "Zo")
    console.press("Rename")
    zoe.sees("What shall we play, Zo?")

    console.press("Organise a tournament")
    console.press("Open it")
    zoe.follow("Open: Boom-boom tournament")
    zoe.press("Enter")
    hub.client("bot").enter(1)
    console.press("Start")
    zoe.arrives_at(1)
    zoe.sees_no("Hint")
    key = console.page.evaluate("JSON.parse(localStorage['kaboard.console']).secret")
    console.press("Lock")
    console.sees("kaboard admin console")
    with refused("not_allowed"):
        hub.client().console(key)


def test_the_projector_can_be_read_from_the_back_of_the_room(visit, hub):
    ann, bob, projector = hub.client("ann"), hub.client("bob"), visit(link="#screen")
    ann.open_tournament("boomboom", "swiss", rounds=1)
    ann.enter(1), bob.enter(1)
    bob.resign(ann.start_tournament(1)["pairings"][0]["table"])
    assert projector.page.locator(".podium span small").inner_text() == "1 point"
    hub.admin("announce", "Pizza is here")
    assert projector.page.get_by_text("Pizza is here").bounding_box()["height"] > 36
