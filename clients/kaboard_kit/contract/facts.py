"""Promises that a `Game` makes about itself."""

import re
from xml.etree import ElementTree

from kaboard_kit.contract.moment import Fault, Moment


def game_describes_itself(moment: Moment) -> None:
    if not (moment.game.title.strip() and moment.game.rules.strip()):
        raise Fault("The game needs a title and rules for its players to read.")


def teams_hold_every_seat(moment: Moment) -> None:
    teams = moment.game.teams(moment.options)
    seats = sorted(seat for team in teams for seat in team)
    if not seats or seats != list(moment.seats) or not all(teams):
        raise Fault(f"teams() must hold each seat once, counting from 0, not {teams!r:.80}.")


def pictures_are_svg(moment: Moment) -> None:
    for name, document in moment.game.pictures.items():
        try:
            root = ElementTree.fromstring(document)
        except ElementTree.ParseError as error:
            raise Fault(f"The picture {name!r} is not well-formed SVG: {error}.") from None
        if root.tag != "{http://www.w3.org/2000/svg}svg":
            raise Fault(
                f'The picture {name!r} must start <svg xmlns="http://www.w3.org/2000/svg" ...>, '
                "or browsers won't show it."
            )
        box = re.split(r"[\s,]+", root.get("viewBox", "").strip())
        width, height = box[2:] if len(box) == 4 else (root.get("width"), root.get("height"))
        if width != height:
            raise Fault(f"The picture {name!r} must be square, not {width} by {height}.")
