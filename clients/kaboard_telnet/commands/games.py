"""Commands that describe the hub's games."""

from kaboard.api.option import write_options
from kaboard_telnet.commands.arguments import read_game
from kaboard_telnet.drawing.layout import Data, columns, reflow
from kaboard_telnet.user import User


async def games(user: User, text: str) -> None:
    if not text:
        rows = [(game["name"], game["summary"]) for game in user.games]
        user.dialogue.show(columns(rows, user.dialogue.terminal.width))
        user.dialogue.say("For more, type games or rules, and then a game's name.")
        return
    game = read_game(user, text)
    presets = [
        (f"new {game['name']} {name}", write_options(chosen))
        for name, chosen in game["presets"].items()
    ]
    options = [_option_row(name, option) for name, option in game["options"].items()]
    user.dialogue.say(f"{game['name']}: {game['summary']}")
    await user.dialogue.show_in_pages(
        [
            *(["Options, with their defaults:", *columns(options)] if options else []),
            *(["Presets:", *columns(presets)] if presets else []),
        ]
    )


async def rules(user: User, text: str) -> None:
    game, table = read_game(user, text)["name"], user.tables.states.get(user.tables.in_view or 0)
    options = table["options"] if table and table["game"] == game else None
    rules = await user.hub.call("rules", game=game, options=options)
    await user.dialogue.show_in_pages(reflow(rules, user.dialogue.terminal.width))


def _option_row(name: str, option: Data) -> tuple[str, str]:
    if "values" in option:
        values = ", ".join(map(str, option["values"])) + ", or your own" * option.get("text", False)
    else:
        values = f"{option['min']} to {option['max']}"
    return f"{name}={option['default']}", f"{option['help']} ({values})".strip()
