"""Commands that describe the hub's games."""

from collections.abc import Iterator

from kaboard_telnet.commands.arguments import read_game
from kaboard_telnet.drawing.layout import Data, columns, verbatim
from kaboard_telnet.user import User


async def games(user: User, text: str) -> None:
    for game in [read_game(user, text)] if text else user.games:
        user.dialogue.show([""])
        user.dialogue.say(f"{game['name']}: {game['summary']}")
        folded = () if text else game["advanced"]
        rows = [_option_row(n, option) for n, option in game["options"].items() if n not in folded]
        user.dialogue.show(columns(rows))
        user.dialogue.show(columns([*_preset_rows(game)]))
        if folded:
            user.dialogue.say(f"For {len(folded)} more options, type: games {game['name']}")


async def rules(user: User, text: str) -> None:
    game, table = read_game(user, text)["name"], user.tables.states.get(user.tables.in_view or 0)
    options = table["options"] if table and table["game"] == game else None
    rules = await user.hub.call("rules", game=game, options=options)
    await user.dialogue.show_in_pages(verbatim(rules))


def _preset_rows(game: Data) -> Iterator[tuple[str, str]]:
    for name, options in game["presets"].items():
        settings = " ".join(f"{key}={value}" for key, value in options.items())
        yield (f"new {game['name']} {name}", settings)


def _option_row(name: str, option: Data) -> tuple[str, str, str]:
    if "values" in option:
        values = ", ".join(map(str, option["values"])) + ", or your own" * option.get("text", False)
    else:
        values = f"{option['min']} to {option['max']}"
    return f"{name}={option['default']}", values, option["help"]
