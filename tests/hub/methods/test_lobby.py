from kaboard.feeds.lobby import MOST_LISTED
from tests.support.playing import move, start_game


def numbers(listings):
    return [listing["table"] for listing in listings]


def test_a_follower_hears_nothing_until_the_lobby_changes_and_then_only_that(local_hub, ann, bob):
    table = start_game(ann, bob)
    assert numbers(ann.lobby(follow=True)["mine"]) == [table]
    move(ann, table, "a1")
    local_hub.pass_time(60)
    assert ann.heard("lobby") == []
    opened = bob.create("boomboom")["table"]
    (news,) = ann.heard("lobby")
    assert set(news) == {"open", "joinable", "tally"} and numbers(news["open"]) == [opened]
    ann.lobby()
    bob.leave(opened)
    local_hub.pass_time(60)
    assert len(ann.heard("lobby")) == 1


def test_a_rush_of_changes_is_one_bounded_push_a_second(local_hub, ann, bob):
    ann.lobby(follow=True)
    for _ in range(200):
        bob.create("boomboom")
    local_hub.pass_time(1)
    _, latest = ann.heard("lobby")
    assert (len(latest["open"]), latest["tally"]["open"]) == (MOST_LISTED, 200)


def test_a_follower_who_is_behind_gets_the_latest_afterwards(local_hub, ann, bob):
    ann.lobby(follow=True)
    ann.is_behind = True
    table = bob.create("boomboom")["table"]
    local_hub.pass_time(5)
    assert ann.heard("lobby") == []
    ann.is_behind = False
    local_hub.pass_time(1)
    assert numbers(ann.heard("lobby")[0]["open"]) == [table]


def test_deserted_games_bury_no_live_one(local_hub, ann, bob, cy):
    deserted = [start_game(ann, bob) for _ in range(70)]
    bots = start_game(local_hub.client("bot1"), local_hub.client("bot2"))
    live = cy.create("boomboom", opponents=["me"])["table"]
    ann.close()
    bob.close()
    glance = cy.lobby()
    assert numbers(glance["playing"])[:3] == [live, bots, deserted[0]]
    assert glance["tally"] == {"open": 0, "playing": 72, "deserted": 70, "people": 3}
    assert [person["name"] for person in glance["people"]] == ["cy", "bot1", "bot2"]


def test_a_name_that_the_host_changes_leaves_the_lobby_at_once(local_hub, ann, bob):
    ann.lobby(follow=True)
    local_hub.admin("rename", name="bob", to="rob")
    (news,) = ann.heard("lobby")
    assert [person["name"] for person in news["people"]] == ["ann", "rob"]
