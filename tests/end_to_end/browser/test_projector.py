"""The projector, with long names, on screens of each shape."""

import json

from tests.end_to_end.browser.test_console import open_console
from tests.support.playing import start_game

SCREENS = ((1024, 768), (1280, 720), (1920, 1080))
FIRST_NAMES = ["Alexandria", "Maximilian", "Oluwaseun", "Zoë", "Bartholomew", "Krishnamurthy"]
SURNAMES = [
    "Ng",
    "Papadopoulos",
    "Wolfeschlegelsteinhausen",
    "Ramachandran",
    "de la Cruz Montgomery",
]
_FAULTS = """async () => {
    await document.fonts.ready;
    dispatchEvent(new Event("resize"));
    const faults = [];
    for (const name of document.querySelectorAll("bdi, .who b, .join > *, .podium span")) {
        if (!name.checkVisibility()) continue;
        const range = document.createRange();
        range.selectNodeContents(name);
        const text = range.getBoundingClientRect();
        const box = name.closest(".card, .join, .screen").getBoundingClientRect();
        const isCut = text.width > 0 && (text.left < box.left - 1 || text.right > box.right + 1
            || text.top < box.top - 1 || text.bottom > Math.min(box.bottom, innerHeight) + 1);
        const size = parseFloat(getComputedStyle(name).fontSize);
        const isSmall = name.matches("bdi, b") && size < 15.5;
        if (isCut || isSmall) faults.push(`${name.textContent}: ${size}px at ${innerWidth}`);
    }
    return faults;
}"""


def unreadable(projector):
    """What is cut off, or too small for the back of the room."""
    faults = []
    for width, height in SCREENS:
        projector.page.set_viewport_size({"width": width, "height": height})
        faults += projector.page.evaluate(_FAULTS)
    return faults


def enrol_a_class(hub, folder):
    names = [f"{first} {last}" for first in FIRST_NAMES for last in SURNAMES]
    (file := folder / "class.csv").write_text("\n".join(["Name", *names]), "utf-8")
    accounts = json.loads(hub.admin("roster", file, "--json").stdout)
    return {it["name"]: hub.client(it["name"], it["secret"], kind="human") for it in accounts}


def test_no_name_is_cut_from_the_first_game_to_the_podium(visit, hub, tmp_path):
    projector, pupils = visit(link="#screen"), enrol_a_class(hub, tmp_path)
    projector.sees("Scan to play")
    assert unreadable(projector) == []
    longest = [pupils[name] for name in sorted(pupils, key=len)[-12:]]
    games = {start_game(*longest[at : at + 2]): longest[at] for at in range(0, 12, 2)}
    projector.page.locator('.live[data-count="6"]').wait_for()
    assert unreadable(projector) == []
    for table, pupil in games.items():
        pupil.resign(table)

    boss, title = hub.client("boss"), "The Year Seven and Eight Spring Term Championship"
    boss.open_tournament("boomboom", "swiss", title=title, rounds=3, pause_seconds=0)
    for pupil in pupils.values():
        pupil.enter(1)
    projector.sees("30 entered")
    assert unreadable(projector) == []
    boss.start_tournament(1)
    for number in (1, 2, 3):
        projector.sees(f"Round {number} of 3")
        assert unreadable(projector) == []
        for game in boss.pairings(1, number):
            pupils[min(game["players"], key=len)].resign(game["table"])
    projector.sees("Finished")
    projector.sees("Buchholz")
    assert unreadable(projector) == []
    projector.check_view()


def test_more_rows_than_fit_take_turns_and_fewer_grow(visit, hub):
    projector, boss = visit(), hub.client("boss")
    projector.page.clock.install()
    projector.go("#screen")
    boss.open_tournament("boomboom", "swiss", clock="60+0")
    for name in ("ann", "bob"):
        hub.client(name).enter(1)
    boss.start_tournament(1)
    projector.sees("Round 1 of 1")
    names = projector.page.locator(".standings bdi:visible")
    assert names.first.bounding_box()["height"] > 30
    for number in range(58):
        hub.client(f"player{number}").enter(1)
    projector.page.locator(".standings tr").nth(60).wait_for(state="attached")
    seen = set()
    for _ in range(4):
        seen |= {*names.all_inner_texts()}
        projector.page.clock.fast_forward(8000)
    assert len(seen) == 60 > names.count()


def test_the_host_chooses_what_it_shows_and_takes_down_a_title(visit, hub):
    console, _ = open_console(visit, hub)
    projector, pupil = visit(link="#screen"), visit("pupil", phone=True)
    hub.client("joker").open_tournament("boomboom", "swiss", title="Teacher smells")
    projector.sees("Teacher smells")
    console.page.get_by_label("The projector shows").select_option("games")
    projector.sees_no("Teacher smells")
    pupil.follow("Open: Teacher smells")
    console.follow("Open: Teacher smells")
    console.press("Change the title")
    console.fill("Title", "Spring cup")
    console.press("Change the title")
    console.press("Show on the projector")
    projector.sees("Spring cup"), pupil.sees("Spring cup")
    console.check_view()
    console.press("Delete")
    console.press("Delete it")
    pupil.sees("deleted"), projector.sees_no("Spring cup"), console.sees_no("Spring cup")


def test_a_banned_players_name_leaves_the_tournament(visit, hub):
    projector, boss = visit(link="#screen"), hub.client("boss")
    boss.open_tournament("boomboom", "swiss", clock="60+0")
    for name in ("ann", "bob", "cy", "TeacherSmells"):
        hub.client(name).enter(1)
    boss.start_tournament(1)
    projector.sees("TeacherSmells")
    hub.admin("ban", "TeacherSmells")
    projector.sees_no("TeacherSmells")
    projector.sees("Round 1 of 3")


def test_a_ladder_shows_ratings_and_games_to_replay(visit, hub):
    ann, projector = visit("ann", phone=True), visit(link="#screen")
    ann.press("Organise a tournament")
    ann.page.get_by_label("Format").select_option("ladder")
    ann.press("Open it")
    ann.sees("Nobody has entered yet.")
    bots = [hub.client(name) for name in ("deep-thought-mark-2", "random_walker")]
    for bot in bots:
        bot.stay()
    for _ in range(2):
        bots[1].resign(bots[1].next_game(1)["table"])
    projector.sees("±")
    assert unreadable(projector) == []
    ann.sees("±")
    ann.check_view()
    ann.press("Rating and games of random_walker")
    ann.sees("lost to deep-thought-mark-2")
    ann.check_view()
    ann.touch(ann.page.get_by_role("dialog").get_by_role("link", name="Replay: table 2"))
    ann.arrives_at(2)
