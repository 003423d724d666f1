from tests.support.playing import refused, start_game

DAY = 86_400


def test_a_hub_that_runs_fifty_minutes_a_week_tidies_up(local_hub, ann, bob):
    table, statuses = start_game(ann, bob), []
    for _ in range(2):
        local_hub.restart(after_seconds=7 * DAY)
        local_hub.pass_time(50 * 60)
        statuses.append(local_hub.client("cy").state(table)["status"])
    assert statuses == ["playing", "aborted"]


def test_an_old_game_is_not_closed_before_its_players_can_connect(local_hub, ann, bob):
    table = start_game(ann, bob)
    ann.close(), bob.close()
    local_hub.pass_time(3600)
    local_hub.restart(after_seconds=30 * DAY)
    local_hub.pass_time(200)
    for player in (ann, bob):
        back = local_hub.client(player.welcome["name"], player.welcome["secret"])
    local_hub.pass_time(200)
    assert back.state(table)["status"] == "playing"


def test_an_absence_goes_on_after_a_restart_but_not_during_it(local_hub, ann, bob):
    table = start_game(ann, bob)
    bob.close()
    local_hub.pass_time(240)
    local_hub.restart(after_seconds=DAY)
    ann = local_hub.client("ann", ann.welcome["secret"])
    with refused("not_allowed", "claim in 60s"):
        ann.claim(table)
    local_hub.pass_time(60)
    assert ann.claim(table)["result"]["winners"] == [0]


def test_coming_back_ends_an_absence_for_good(local_hub, ann, bob):
    table = start_game(ann, bob)
    bob.close()
    local_hub.pass_time(240)
    local_hub.client("bob", bob.welcome["secret"])
    local_hub.restart()
    local_hub.pass_time(1)
    with refused("not_allowed", "claim in 299s"):
        local_hub.client("ann", ann.welcome["secret"]).claim(table)


def test_a_hub_with_only_long_absences_stops_writing(local_hub, ann, bob):
    start_game(ann, bob)
    bob.close()
    local_hub.pass_time(3600)
    local_hub.runtime.holds_commits = True
    local_hub.pass_time(DAY)
    assert local_hub.runtime.held_commit is None


def test_a_banned_players_tables_are_settled_at_once(local_hub, ann, bob):
    bot = local_hub.client("bot")
    claimable = start_game(ann, bob)
    against_a_bot = start_game(bob, bot)
    closed = [
        bob.create("boomboom", opponents=["hard"])["table"],
        bob.create("boomboom")["table"],
        ann.create("boomboom", opponents=["bob"])["table"],
    ]
    bob.close()
    local_hub.admin("ban", name="bob", address=False)
    assert [ann.state(table)["status"] for table in closed] == ["aborted"] * 3
    assert ann.state(against_a_bot)["result"]["winners"] == [1]
    assert ann.claim(claimable)["result"]["winners"] == [0]
