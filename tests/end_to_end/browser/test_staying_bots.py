"""Bots that stay, as the page shows them."""


def test_a_bot_is_a_tap_away_while_it_stays(hub, visit):
    kid = visit("kid", phone=True)
    bots = {name: hub.client(name) for name in ("only-duel", "any-game")}
    bots["only-duel"].stay(["duel"])
    bots["any-game"].stay()
    kid.sees("2 bots to play")
    kid.check_view()
    kid.press("Play only-duel")
    assert bots["only-duel"].join(kid.table)["status"] == "playing"

    kid.follow("Lobby")
    kid.press("Play any-game")
    kid.press("Boom-boom")
    assert bots["any-game"].join(kid.table)["game"] == "boomboom"
    kid.follow("Lobby")
    kid.sees("Bots to play")
    for bot in bots.values():
        bot.close()
    kid.sees_no("Bots to play")
