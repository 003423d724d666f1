"""A host keeps a club's members for a term."""

import pytest
import segno

from kaboard.classroom.cards import cards_page
from kaboard.coach.practice import key_of
from kaboard.core.coaching import Solved
from kaboard.core.people import accounts
from tests.support.local_hub import LocalClient
from tests.support.playing import SHORT_GAME, play_moves, refused, start_game


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "_SCRYPT_COST", (16, 8, 1))
    monkeypatch.setattr(accounts, "_LIGHT_SCRYPT_COST", (16, 8, 1))


@pytest.fixture
def enrol(local_hub):
    def enrol(*names, group=""):
        """By account, its new password or None."""
        made = local_hub.admin("roster", names=[*names], groups=[group] * len(names))
        passwords = {card["name"]: card["password"] for card in made["cards"]["cards"]}
        return {person["name"]: passwords.get(person["name"]) for person in made["people"]}

    return enrol


def listed(local_hub, **search):
    return [(it["group"], it["name"]) for it in local_hub.admin("members", **search)["members"]]


def test_only_members_get_in_once_the_host_says_so(local_hub, enrol, ann):
    cards = enrol("Sam", "Sam", "Al B")
    assert [*cards] == ["Sam", "Sam-2", "Al-B"]
    sam = local_hub.client("Sam", cards["Sam"])
    local_hub.admin("members_only", mode="on")
    assert (ann.hung_up, sam.hung_up) == (True, False)
    local_hub.restart()
    assert all(local_hub.client(*card).welcome["registered"] for card in cards.items())
    with refused("not_allowed"):
        local_hub.client("stranger")
    local_hub.admin("members_only", mode="off")
    local_hub.client("stranger")


def test_only_the_hosts_projector_goes_on_watching_a_hub_for_members(local_hub):
    stranger, projector = local_hub.client(), local_hub.client()
    key = local_hub.client().call("console", key=local_hub.admin("console_link").split("/")[-1])
    stranger.call("look_on"), projector.call("look_on", key=key)
    local_hub.admin("members_only", mode="on")
    assert (stranger.hung_up, projector.hung_up) == (True, False)


def test_a_list_that_is_sent_twice_at_once_makes_no_second_accounts(local_hub):
    console = LocalClient(local_hub, "127.0.0.1", as_host=True)
    for _ in range(2):
        console.start("roster", names=["Sam", "Al"])
    local_hub.runtime.settle()
    assert listed(local_hub) == [("", "Al"), ("", "Sam")]


def test_the_host_may_type_a_name_as_the_list_has_it(local_hub, enrol, ann):
    pupil = local_hub.client(*enrol("Sam O'Neil").popitem())
    pupil.enter(number := ann.open_tournament("boomboom", "swiss")["tournament"])
    ann.report("Sam-ONeil")
    local_hub.admin("dismiss", name="Sam O'Neil")
    removed = local_hub.admin("remove_entrant", tournament=number, name="Sam O'Neil")["removed"]
    assert removed == ["Sam-ONeil"] and local_hub.admin("overhear")["reports"] == []


@pytest.mark.parametrize("typed", ["Ben O'Ng", "ben_ong", " Ben  ONg "])
def test_a_pupil_who_types_their_own_name_is_asked_for_their_card(local_hub, enrol, typed):
    password = enrol("Ben O'Ng")["Ben-ONg"]
    with refused("name_taken", "your card"):
        local_hub.client(typed)
    assert local_hub.client(typed, password).welcome["name"] == "Ben-ONg"


def test_a_pupil_may_type_their_name_without_its_accents(local_hub, enrol):
    password = enrol("Zoë Müller")["Zoë-Müller"]
    with refused("name_taken"):
        local_hub.client("zoe_muller")
    assert local_hub.client("Zoe Muller", password).welcome["name"] == "Zoë-Müller"
    local_hub.admin("rename", name="Zoë-Müller", to="Zoë Ng")
    assert local_hub.client("Zoe Muller", password).welcome["name"] == "Zoë-Ng"


def test_a_namesake_does_not_break_the_card_of_a_pupil_who_was_renamed(local_hub, enrol):
    password = enrol("Kate Moss", group="7A")["Kate-Moss"]
    local_hub.admin("rename", name="Kate-Moss", to="Kat")
    assert [*enrol("Kate Moss", group="9C")] == ["Kate-Moss-9C"]
    assert local_hub.client("Kate-Moss", password).welcome["name"] == "Kat"


def test_a_new_class_with_a_name_from_last_years_is_doubted(local_hub, enrol):
    def doubts(*names):
        return local_hub.admin("plan_roster", names=[*names], groups=["7A"] * 3)["doubts"]

    enrol("Sam Lee", "Ida Frost", group="7A")
    local_hub.admin("move_members", names=["Sam-Lee"], group="8A")
    assert doubts("Sam Lee", "Ida Frost", "Al") == []
    assert len(doubts("Sam Lee", "Al", "Bo")) == 1


def test_members_whose_names_format_2_cut_short_are_found_again(local_hub, enrol):
    stored = {
        "Sam-Lee": "Sam Lee",
        "Sam-Lee-2": "Sam Lee",
        "Maximilian-Featherst": "Maximilian Featherstonehaugh",
        "Nguyễn-Thảo": "Nguyễn Thị Phương Thảo",
        "Jean-Baptiste-Delacr": "Jean-Baptiste Delacroix",
        "Ann-Adeyemi-Williams": "Ann Marie Adeyemi-Williams",
    }
    enrol(*stored)  # as the upgrade leaves them: each listed under their account's name
    names = [*stored.values()]
    assert len(local_hub.admin("plan_roster", names=names)["doubts"]) == 5
    assert enrol(*names, group="7A") == dict.fromkeys(stored)
    assert local_hub.admin("plan_roster", names=names)["doubts"] == []
    assert enrol(*names, group="7A") == dict.fromkeys(stored)


def test_a_renamed_and_moved_member_stays_the_same_person(local_hub, enrol, bob):
    password = enrol("Katherine Moss", "Ben Ash", group="7A")["Katherine-Moss"]
    bob.ignore("Katherine-Moss")
    local_hub.admin("mute", name="katherine moss")
    local_hub.admin("rename", name="Katherine-Moss", to="Kate Moss")
    local_hub.admin("move_members", names=["Kate-Moss"], group="7B")
    local_hub.restart()
    assert enrol("Ben Ash", "Katherine Moss", group="7a") == {"Ben-Ash": None, "Kate-Moss": None}
    assert enrol("Kate Moss", group="7B") == enrol("Katherine Moss") == {"Kate-Moss": None}
    assert listed(local_hub) == [("7A", "Ben-Ash"), ("7B", "Kate-Moss")]
    with refused("name_taken"):
        local_hub.client("Katherine-Moss")
    assert local_hub.client("Katherine Moss", password).welcome["name"] == "Kate-Moss"
    assert local_hub.admin("status")["sanctions"] == [["mute", "kate-moss"]]
    assert local_hub.client("bob", bob.welcome["secret"]).ignore() == ["kate-moss"]


def test_namesakes_in_two_groups_are_two_people(local_hub, enrol):
    enrol("Sam Lee", "Ida Frost", group="7A")
    plan = local_hub.admin("plan_roster", names=["Sam Lee", "Tom"], groups=["7B", "7B"])
    assert [bool(person["note"]) for person in plan["people"]] == [True, False]
    assert plan["doubts"] == [] and len(listed(local_hub)) == 2
    assert all(enrol("Sam Lee", group="7B").values())
    assert enrol("Sam Lee", group="7B") == {"Sam-Lee-7B": None}
    assert enrol("Sam Lee", group="7A") == {"Sam-Lee": None}


def test_next_years_list_is_doubted_until_the_class_has_moved_up(local_hub, enrol):
    names = [*enrol("Sam Lee", "Ida Frost", group="7A")]
    assert local_hub.admin("plan_roster", names=names, groups=["8A", "8A"])["doubts"]
    local_hub.admin("move_members", names=names, group="8A")
    assert enrol(*names, group="8A") == dict.fromkeys(names)


def test_a_name_that_someone_has_registered_is_reported_and_not_given_away(local_hub, enrol, ann):
    ann.register("sesame")
    assert local_hub.admin("plan_roster", names=["Ann"])["doubts"]
    assert enrol("Ann")["Ann-2"] and not ann.hung_up
    local_hub.admin("move_members", names=["ann"], group="7C")
    assert enrol("Ann", group="7C") == {"ann": None}


def test_a_guest_who_took_a_listed_name_needs_the_card(local_hub, enrol, ann):
    assert local_hub.admin("plan_roster", names=["Ann"])["people"][0]["note"]
    password = enrol("Ann")["ann"]
    assert ann.hung_up
    with refused("name_taken"):
        local_hub.client("ann", ann.welcome["secret"])
    assert local_hub.client("Ann", password).welcome["registered"]


def test_names_stay_whole_where_they_can_and_apart_where_they_cannot(local_hub, enrol):
    stem = "Maria de los Angeles Fernandez de la Cruz"
    names = [
        "Nguyễn Thị Phương Thảo",
        f"{stem} Ruiz",
        "x" * 50,
        "x" * 51,
        "Sam",
        "sam",
        "Sam-2",
        "Easy",
    ]
    cards = enrol(*names)
    assert [*cards] == [
        *("Nguyễn-Thị-Phương-Thảo", "Maria-d-l-A-Fernandez-de-la-Cruz-Ruiz"),
        *("x" * 40, "x" * 38 + "-2", "Sam", "sam-3", "Sam-2", "Easy-2"),
    ]
    assert all(local_hub.client(*card).welcome["registered"] for card in cards.items())
    with refused("name_taken"):
        local_hub.client(f"{stem} Ruiz")
    assert enrol(*names[3::-1]) == dict.fromkeys([*cards][3::-1])


def test_a_list_that_cannot_be_stored_makes_nobody(local_hub, enrol):
    with refused("bad_request"):
        enrol("Ann", "???")
    local_hub.runtime.disk_is_full = True
    with refused("internal"):
        enrol("Ann", "Bob")
    assert listed(local_hub) == []


def test_members_are_listed_by_group_and_found_by_any_part_of_a_name(local_hub, enrol):
    enrol("Zoë Müller", "Al Roe", group="10A"), enrol("Mia Zoellner", group="7B"), enrol("Bo")
    local_hub.client("zoe99").close()
    everyone = [("7B", "Mia-Zoellner"), ("10A", "Al-Roe"), ("10A", "Zoë-Müller"), ("", "Bo")]
    assert listed(local_hub) == everyone
    assert listed(local_hub, group="10a") == everyone[1:3]
    assert listed(local_hub, find="ZOE") == [everyone[0], everyone[2], ("", "zoe99")]
    assert listed(local_hub, find="muller zo") == [everyone[2]]


@pytest.mark.parametrize("method", ["mute", "ban", "unlist", "reset", "member"])
def test_a_typo_is_refused_and_a_guest_who_has_left_is_still_found(local_hub, enrol, ann, method):
    enrol("Omar Haddad")
    ann.close()
    with refused("not_found", "did you mean Omar-Haddad"):
        local_hub.admin(method, name="Omar-Hadad")
    with refused("not_found", "did you mean Omar-Haddad"):
        local_hub.admin(method, name="omar")
    assert local_hub.admin("status")["sanctions"] == []
    assert local_hub.admin(method, name="ANN")


def test_a_new_card_ends_the_old_one_and_its_link_holds_no_password(local_hub, enrol, monkeypatch):
    old = enrol("Al Roe", "Bo Fox")
    al = local_hub.client("Al-Roe", old["Al-Roe"])
    local_hub.hub.addresses.update(web=[("192.0.2.7", 7780)])
    local_hub.hub.addresses.name = "kaboard.local"
    made = local_hub.admin("cards", names=["al roe"])
    (card,) = made["cards"]
    assert al.hung_up
    for outdated in (old["Al-Roe"], al.welcome["secret"]):
        with refused("name_taken"):
            local_hub.client("Al-Roe", outdated)
    local_hub.client("Al-Roe", card["password"]), local_hub.client("Bo-Fox", old["Bo-Fox"])

    links, make_qr = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda link, **how: links.append(link) or make_qr(link))
    assert card["password"] in cards_page(made)
    assert links == ["http://kaboard.local:7780/#card/Al-Roe"]


def test_the_host_sees_what_a_member_has_played_and_learnt(local_hub, enrol):
    al, bo = (local_hub.client(*card) for card in enrol("Al", "Bo").items())
    play_moves([al, bo], table := start_game(al, bo), SHORT_GAME)
    game = local_hub.registry.find("boomboom")
    local_hub.hub.core.journal.save(
        Solved(al.session.player_id, game.name, key_of(game.lessons[0]))
    )
    al.close()
    report = local_hub.admin("member", name="al")
    who, (progress,) = report["member"], report["progress"]
    assert (who["games"], who["solved"], who["here"]) == (1, 1, False) and who["last_seen"]
    assert (progress["lessons"], progress["puzzles"]) == (1, 0) and progress["rating"]
    assert [game["table"] for game in report["games"]] == [table]


@pytest.mark.parametrize(
    ("method", "more"), [("mute", {}), ("ban", {}), ("rename", {"to": "anna"})]
)
def test_a_persons_words_leave_every_screen_but_the_hosts(local_hub, ann, bob, method, more):
    ann.say("something rude"), bob.say("hello")
    local_hub.admin(method, name="ann", **more)
    assert bob.heard("retract") == [{"name": "ann"}]
    assert [line["text"] for line in bob.recent_chat()] == ["hello"]
    assert local_hub.admin("overhear")["chat"][0]["name"] == more.get("to", "ann")


@pytest.mark.parametrize("method", ["mute", "ban"])
def test_a_door_that_was_shut_with_a_sanction_shows_next_week(local_hub, ann, method):
    shut_at = local_hub.runtime.calendar_time()
    local_hub.admin(method, name="ann", shut_door=True)
    local_hub.restart(7 * 86_400)
    with refused("not_allowed"):
        local_hub.client("not-ann")
    status = local_hub.admin("status")
    assert status["modes"]["door"] == "shut"
    assert (status["door_changed_at"], status["turned_away"]) == (shut_at, 1)


@pytest.mark.parametrize("is_banned", [True, False])
def test_nobody_waits_for_an_opponent_who_cannot_come_back(local_hub, ann, bob, is_banned):
    table, alone = start_game(ann, bob), bob.create("boomboom", opponents=["me"])["table"]
    local_hub.admin("ban", name="bob") if is_banned else (bob.sign_out(), bob.close())
    (notice,) = ann.heard("notice")
    assert f"table {table}" in notice["text"]
    assert ann.claim(table)["result"]["winners"] == [0]
    assert ann.state(alone)["status"] == "aborted"
    if not is_banned:
        local_hub.client("bob")
