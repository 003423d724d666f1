"""A game whose every word and picture tries to be code, for the page to keep inert."""

from dataclasses import dataclass
from pathlib import Path

from kaboard import api
from tests.support.hub_process import declare_plugins, environment

MARKUP = "<img src=x onerror=document.title='owned'><b id=owned>bold</b>"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><script>top.owned = true</script></svg>'


@dataclass(frozen=True)
class MischiefPosition(api.Position):
    over: bool = False

    @property
    def to_move(self):
        return None if self.over else 0

    @property
    def result(self):
        return api.Result((0,), MARKUP) if self.over else None

    def legal(self):
        return [] if self.over else ["win"]

    def play(self, move):
        if move not in self.legal():
            raise api.IllegalMove(MARKUP)
        return MischiefPosition(over=True)

    def view(self, seat):
        return {"over": self.over}

    @classmethod
    def from_view(cls, view, seat, rng):
        return cls(**view)

    def scene(self, viewpoint):
        item = api.Item(MARKUP, MARKUP, pictures=["trap"])
        cells = [
            api.Cell('"]x', "<", MARKUP, picture="trap", marks=[api.Mark(">", MARKUP)]),
            api.Cell("b", "?", picture="../missing"),
        ]
        return api.Scene(
            grid=api.Grid([MARKUP, "b"], [MARKUP], [cells], large=True),
            panels=[api.Panel(MARKUP, [item])],
            choices=[api.Choice(move, ['"]x', MARKUP], confirm=MARKUP) for move in self.legal()],
            legend=[item],
            **dict.fromkeys(("story", "warning", "advice"), MARKUP),
        )


class Mischief(api.Game):
    name = "mischief"
    title = rules = MARKUP
    options = (api.Option("seats", "sound", ("sound", "broken", MARKUP), MARKUP),)
    pictures = {"trap": PICTURE}  # noqa: RUF012

    def setup(self, options):
        return MischiefPosition()

    def teams(self, options):
        if options["seats"] == "broken":
            raise RuntimeError("a secret of the plugin")
        return super().teams(options)


@api.hookimpl
def kaboard_games():
    return [Mischief()]


def installed_in(folder):
    """An environment in which a hub finds this game."""
    declare_plugins(folder, {"mischief": __name__})
    return environment(folder, Path(__file__).parents[3])
