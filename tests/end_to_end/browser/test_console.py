"""The host's console, with a pupil on a phone."""

import re


def open_console(visit, hub):
    link = "#" + hub.admin("console").stdout.strip().partition("#")[2]
    console = visit(link=link)
    console.sees("Here now")
    return console, link


def saved_by(person, label):
    with person.page.expect_download() as download:
        person.press(label)
    return download.value.path().read_text("utf-8-sig")


def test_the_console_keeps_order_and_hands_out_cards(visit, hub, tmp_path):
    console, link = open_console(visit, hub)
    visit(link=link).sees("used already")
    (file := tmp_path / "class.csv").write_text("Name\nZoë\nSam\n", "utf-16")
    console.page.get_by_label("A list of names").set_input_files(file)
    console.press("Read the list")
    console.sees("no phone could scan these")
    password = re.search("<code>(.*?)<", saved_by(console, "Make their accounts"))[1]
    zoe = visit(link=f"#card/Zo%C3%AB/{password}", phone=True)
    zoe.sees("What shall we play, Zoë?")
    assert password not in zoe.page.url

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
    console.press("Lock")
    console.sees("kaboard admin console")


def test_the_projector_can_be_read_from_the_back_of_the_room(visit, hub):
    ann, bob, projector = hub.client("ann"), hub.client("bob"), visit(link="#screen")
    ann.open_tournament("boomboom", "swiss", rounds=1)
    ann.enter(1), bob.enter(1)
    bob.resign(ann.start_tournament(1)["pairings"][0]["table"])
    assert projector.page.locator(".podium span small").inner_text() == "1 point"
    hub.admin("announce", "Pizza is here")
    assert projector.page.get_by_text("Pizza is here").bounding_box()["height"] > 36
