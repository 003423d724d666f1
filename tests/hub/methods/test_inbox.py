from unittest import mock

from kaboard.feeds.inbox import InboxFeed
from tests.support.playing import SHORT_GAME, move, play_moves, refused, start_game


def needs(items):
    return [(item["table"], item["needs"]) for item in items]


def test_the_inbox_holds_all_that_waits(ann, bob, cy):
    first, second = start_game(ann, bob), start_game(bob, ann)
    move(ann, first, "a1")
    ann.undo(first), ann.draw(second)
    third = cy.create("detonator", opponents=["bob"])["table"]
    assert needs(bob.inbox()) == [
        *((first, "undo"), (first, "move"), (second, "draw"), (second, "move")),
        (third, "invitation"),
    ]
    assert bob.inbox()[-1] == {
        "table": third,
        "game": "detonator",
        "options": bob.state(third)["options"],
        "needs": "invitation",
        "names": ["cy"],
    }
    assert ann.inbox() == cy.inbox() == []


def test_a_missed_result_waits_until_its_table_is_opened(local_hub, ann, bob):
    bob.register("bob's own")
    table = start_game(ann, bob)
    bob.close()
    ann.resign(table)
    assert ann.inbox() == []
    local_hub.restart()
    bob = local_hub.client("bob", "bob's own")
    assert needs(bob.inbox()) == needs(bob.inbox()) == [(table, "result")]
    bob.state(table)
    assert bob.inbox() == []
    local_hub.restart()
    assert local_hub.client("bob", "bob's own").inbox() == []


def test_an_ending_is_missed_only_by_someone_who_is_elsewhere(ann, bob):
    watched, awaited, left, played = (start_game(ann, bob) for _ in range(4))
    bob.watch(watched), bob.start("wait", table=awaited), bob.watch(left), bob.unwatch(left)
    for table in (watched, awaited, left):
        ann.resign(table)
    play_moves([ann, bob], played, SHORT_GAME)
    assert needs(bob.inbox()) == [(left, "result"), (played, "result")]
    assert ann.inbox() == []


def test_only_the_latest_missed_results_are_kept(ann, bob):
    for _ in range(22):
        ann.resign(start_game(ann, bob))
    bob.state(22)
    assert [item["table"] for item in bob.inbox()] == list(range(3, 22))


def test_a_follower_is_told_of_each_change_once(ann, bob):
    assert bob.inbox(follow=True) == []
    table = ann.create("boomboom", opponents=["bob"])["table"]
    bob.join(table)
    move(ann, table, "a1")
    ann.draw(table), ann.say("well?", table), ann.resign(table)
    bob.watch(table)
    assert [[item["needs"] for item in news["items"]] for news in bob.heard("inbox")] == [
        *(["invitation"], [], ["move"], ["draw", "move"], ["result"], [])
    ]
    assert ann.heard("inbox") == []


def test_a_move_does_no_work_for_an_inbox_that_nobody_follows(local_hub, ann, bob, cy):
    cy.inbox(follow=True)
    table = start_game(ann, bob)
    with mock.patch.object(InboxFeed, "items") as items:
        play_moves([ann, bob], table, SHORT_GAME[:-1])
    assert not items.called
    with refused("bad_request", "push"):
        local_hub.client("bot").inbox(follow=True)


def test_an_invitation_waits_for_someone_who_is_away(local_hub, ann, bob):
    bob.register("bob's own")
    bob.close()
    opened = ann.create("boomboom", opponents=["bob"])
    assert opened["unknown_names"] == []
    local_hub.restart()
    bob = local_hub.client("bob", "bob's own")
    assert needs(bob.inbox()) == [(opened["table"], "invitation")]
    assert bob.join(opened["table"])["status"] == "playing"


def test_a_name_that_nobody_has_is_pointed_out_and_kept(local_hub, ann):
    opened = ann.create("boomboom", opponents=["dann"])
    assert opened["unknown_names"] == ["dann"]
    assert needs(local_hub.client("Dann").inbox()) == [(opened["table"], "invitation")]
    assert ann.state(opened["table"])["unknown_names"] == []


def test_declining_closes_the_table_and_tells_the_inviter(ann, bob, cy):
    table = ann.create("boomboom", opponents=["bob"])["table"]
    for other in (ann, cy):
        with refused("not_allowed", "no seat for you"):
            other.decline(table, "invitation")
    assert bob.decline(table)["status"] == "aborted"
    assert ann.heard("state")[-1]["closed"] == "bob declined the invitation"
    assert (needs(ann.inbox()), bob.inbox()) == ([(table, "result")], [])


def test_a_rematch_says_which_game_it_follows(ann, bob):
    table = start_game(ann, bob)
    bob.resign(table)
    offered = ann.rematch(table)["table"]
    assert [(item["table"], item["rematch_of"]) for item in bob.inbox()] == [(offered, table)]
    ann.leave(offered)
    assert bob.inbox() == []


def test_a_kept_seat_is_the_players_and_not_their_names(local_hub, ann, bob):
    played = start_game(ann, bob)
    invited = ann.create("boomboom", opponents=["bob"])["table"]
    bob.resign(played)
    bob.close()
    stranger = local_hub.client("bob", push=True)
    again = ann.rematch(played)["table"]
    assert stranger.heard("invited") == []
    local_hub.restart()
    stranger = local_hub.client("bob")
    assert stranger.inbox() == []
    for table in (invited, again):
        with refused("not_allowed", "kept"):
            stranger.join(table)
        with refused("not_allowed"):
            stranger.decline(table, "invitation")


def test_a_follower_can_skip_turns_at_the_tables_that_it_watches(ann, bob):
    table = start_game(ann, bob)
    assert bob.inbox(follow=True, skip_watched=True) == []
    bob.watch(table)
    move(ann, table, "b2")
    assert bob.heard("inbox") == []
    ann.draw(table), bob.decline(table), bob.unwatch(table)
    told = [[item["needs"] for item in news["items"]] for news in bob.heard("inbox")]
    assert told == [["draw"], [], ["move"]]
