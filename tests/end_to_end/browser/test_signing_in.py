"""On a shared computer, the next child gets nobody's account."""

import json
import signal

import pytest

from tests.support.playing import refused

expect = pytest.importorskip("playwright.sync_api").expect

OWN_DEVICE = "This is my own device. Keep me signed in."
SIGNED_OUT = "Come and play"


@pytest.fixture
def password(hub, tmp_path):
    """The one on the card of Zoë-Ng."""
    (file := tmp_path / "class.csv").write_text("Name\nZoë Ng\n", "utf-8")
    return json.loads(hub.admin("roster", file, "--json").stdout)[0]["secret"]


def scan_card(visit, password, *, own=False):
    zoe = visit(link="#card/Zo%C3%AB-Ng", phone=True)
    zoe.fill("Your password", password)
    zoe.page.get_by_label(OWN_DEVICE).set_checked(own)
    zoe.press("Let’s go")
    zoe.sees("What shall we play, Zoë-Ng?")
    return zoe


def restart_the_browser(person):
    """As one that brings its tabs back does: all that it drops is the cookies with no date."""
    person.page.context.clear_cookies()
    person.page.reload()


def test_a_member_outlasts_a_reload_but_not_the_tab_or_the_browser(visit, password):
    zoe = scan_card(visit, password)
    zoe.page.reload()
    zoe.sees("What shall we play")
    assert zoe.page.evaluate("localStorage['kaboard.player']") is None
    next_child = zoe.another_tab()
    next_child.go("#card/Zo%C3%AB-Ng")
    next_child.sees(SIGNED_OUT)
    next_child.check_view()
    restart_the_browser(zoe)
    zoe.sees(SIGNED_OUT)


def test_on_their_own_device_a_member_stays_signed_in(visit, password):
    zoe = scan_card(visit, password, own=True)
    next_week = zoe.another_tab()
    zoe.page.close()
    next_week.page.context.clear_cookies()
    next_week.go("#card/Zo%C3%AB-Ng")
    next_week.sees("What shall we play, Zoë-Ng?")


def test_a_card_that_was_printed_with_its_password_still_works(visit, password):
    zoe = visit(link=f"#card/Zo%C3%AB-Ng/{password}")
    zoe.sees("What shall we play, Zoë-Ng?")
    assert password not in zoe.page.evaluate(
        "location + JSON.stringify([localStorage, sessionStorage])"
    )


def test_a_typed_name_finds_its_card_and_a_mistyped_one_makes_no_guest(visit, hub, password):
    zoe = visit()
    zoe.fill("Your name", "zoë ng")
    zoe.press("Let’s go")
    zoe.fill("Your password or code", password)
    zoe.fill("Your name", "zoë gn")
    zoe.press("Let’s go")
    zoe.sees("Nobody has the name")
    zoe.sign_in("zoë ng")
    assert [person["name"] for person in hub.client("bob").who()] == ["Zoë-Ng", "bob"]


def test_a_short_screen_shows_the_whole_of_a_forms_problem(visit, password):
    zoe = visit(link="#card/Zo%C3%AB-Ng", phone=True)
    zoe.page.set_viewport_size({"width": 320, "height": 400})
    zoe.fill("Your password", "guess")
    zoe.page.keyboard.press("Enter")
    expect(zoe.page.get_by_text("not the password on your card")).to_be_in_viewport(ratio=0.9)


def test_a_guest_moves_to_another_device_and_leaves_nothing_behind(visit):
    laptop = visit("ann")
    laptop.press("Your name: ann")
    code = laptop.page.locator(".code").inner_text()
    phone = visit(phone=True)
    phone.fill("Your name", "ANN")
    phone.press("Let’s go")
    phone.fill("Your password or code", code)
    phone.press("Let’s go")
    laptop.sees(SIGNED_OUT)
    laptop.sees_no(code)
    assert code not in laptop.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    phone.press("Your name: ann")
    phone.fill("New password", "correct horse")
    phone.press("Show")
    assert phone.page.get_by_label("New password").get_attribute("type") == "text"
    phone.press("Keep it")
    phone.sees_no("New password")
    phone.press("Your name: ann")
    phone.fill("Old password", code)
    phone.fill("New password", "battery staple")
    phone.press("Change it")
    phone.sees("not your old password")
    phone.fill("Old password", "correct horse")
    phone.press("Change it")
    phone.sees("Your password is changed.")
    phone.page.reload()
    phone.sees("What shall we play, ann?")


def test_signing_out_warns_a_guest_ends_their_code_and_signs_out_every_tab(visit, hub):
    first = visit("ann")
    second = first.another_tab()
    second.go()
    first.sees("You are playing in another tab")
    second.press("Your name: ann")
    code = second.page.locator(".code").inner_text()
    second.press("Sign out")
    second.sees("you can’t come back")
    second.press("Sign out")
    for tab in (second, first):
        tab.sees(SIGNED_OUT)
    with refused("not_found"):
        hub.client("ann", code, existing=True)


def test_a_member_can_sign_out_while_the_hub_is_away(visit, hub, password):
    zoe = scan_card(visit, password, own=True)
    hub.stop(signal.SIGKILL)
    zoe.sees("No connection")
    zoe.press("Your name: Zoë-Ng")
    zoe.press("Sign out")
    zoe.page.wait_for_timeout(100)
    hub.start()
    zoe.go()
    zoe.sees(SIGNED_OUT)


def test_a_name_with_rarer_letters_is_drawn_in_the_pages_own_font(visit):
    person = visit("Wiśniewski-Nguyễn")
    person.sees("What shall we play")
    person.page.evaluate("document.fonts.ready.then(() => null)")
    devtools = person.page.context.new_cdp_session(person.page)
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    devtools.send("CSS.enable")
    heading = devtools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    fonts = devtools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert {font["isCustomFont"] for font in fonts} == {True}
