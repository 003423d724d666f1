from kaboard.settings import Settings
from tests.support.local_hub import LocalHub
from tests.support.playing import refused, start_game


def test_table_chat_stays_at_the_table(ann, bob, cy):
    table = start_game(ann, bob)
    ann.say("good luck", table)
    ann.say("anyone?")
    assert [chat["table"] for chat in bob.heard("chat")] == [table, None]
    assert cy.heard("chat") == [{"name": "ann", "text": "anyone?", "table": None}]
    with refused("not_allowed"):
        cy.say("psst", table)


def test_recent_chat_is_there_for_whoever_comes_back(local_hub, ann, bob, cy):
    table = start_game(ann, bob)
    bob.close()
    ann.say("still there?", table)
    for number in range(60):
        local_hub.pass_time(1)
        ann.say(str(number))
    cy.say("something rude")
    local_hub.admin("mute", name="cy")
    bob = local_hub.client("bob", bob.welcome["secret"])
    assert bob.recent_chat(table) == [{"name": "ann", "text": "still there?", "table": table}]
    assert [line["text"] for line in bob.recent_chat()] == [str(n) for n in range(11, 60)]
    with refused("not_allowed"):
        cy.recent_chat(table)


def test_chat_cannot_move_a_cursor_or_forge_a_line(ann, bob):
    ann.say("\x1b[2J\r\nhost: hi\u2028\x9b\u202e 👩‍👧")
    assert bob.heard("chat")[0]["text"] == "?[2J  host: hi ?? 👩‍👧"


def test_chat_has_a_length_and_a_rate(local_hub, ann, bob):
    with refused("limit", "500 characters"):
        ann.say("a" * 501)
    for _ in range(30):
        ann.say("hi")
    with refused("limit", "too fast"):
        ann.say("hi")
    bob.say("hush")
    local_hub.pass_time(1)
    ann.say("sorry")


def test_chat_can_be_turned_off(tmp_path):
    with LocalHub(tmp_path, Settings(chat=False)) as hub, refused("not_allowed", "off"):
        hub.client("ann").say("hi")


def test_mutes_and_bans_outlast_a_restart(local_hub, ann, bob):
    local_hub.admin("mute", name="ANN")
    local_hub.admin("ban", name="bob", address=False)
    assert bob.hung_up and "banned" in bob.heard("error")[0]["message"]
    local_hub.restart()
    ann = local_hub.client("ann")
    with refused("not_allowed", "muted"):
        ann.say("hi")
    with refused("not_allowed", "banned"):
        local_hub.client("Bob")
    local_hub.admin("unmute", name="ann"), local_hub.admin("unban", name="bob")
    ann.say("hi"), local_hub.client("bob")


def test_an_address_is_banned_only_on_request(local_hub, ann):
    local_hub.admin("ban", name="ann", address=True)
    with refused("not_allowed"):
        local_hub.client("ann2")
    local_hub.client("bob", address="10.0.0.2")
    local_hub.admin("unban", name="10.0.0.1")
    local_hub.client("ann2")


def test_the_host_can_close_a_table_and_reset_a_secret(local_hub, ann, bob):
    table = start_game(ann, bob)
    bob.register("forgotten")
    code = local_hub.admin("reset", name="ann").split()[-1]
    password = local_hub.admin("reset", name="bob").split(" now ")[1].split()[0]
    for name, old in [("ann", ann.welcome["secret"]), ("bob", "forgotten")]:
        with refused("name_taken"):
            local_hub.client(name, old)
    assert local_hub.client("ann", code).welcome["tables"] == [table]
    bob = local_hub.client("bob", password)
    local_hub.admin("close", table=table)
    assert (bob.wait(table)["status"], bob.wait(table)["result"]) == ("aborted", None)


def test_players_have_no_admin_methods(ann):
    with refused("unknown_method"):
        ann.call("kick", name="ann")


def test_lifting_a_names_ban_tells_of_banned_addresses(local_hub, ann):
    local_hub.admin("ban", name="ann", address=True)
    assert local_hub.admin("unban", name="ann").endswith("unban each address: 10.0.0.1")
    assert local_hub.admin("unban", name="10.0.0.1") == "10.0.0.1 is no longer banned."
