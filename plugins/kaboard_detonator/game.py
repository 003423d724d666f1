"""The facts about Detonator."""

from collections.abc import Sequence

from kaboard.api import Encoding, Game, Option, Options
from kaboard_detonator.display.pictures import PICTURES
from kaboard_detonator.encoding import encoding_for
from kaboard_detonator.native import KERNEL
from kaboard_detonator.position import DetonatorPosition
from kaboard_detonator.state import HAND_LIMIT, Player, State, seats_of

RULES = """\
Catch the other side in a blast, or hold more coins after five blasts.

Two dice give you points to spend. A step north, east, south or west costs 1, or 2 onto rough \
ground. Boulders, spikes and players block the way. End your turn on a coin to take it. As you \
leave a card you may lay one bomb and one spike on it. Leaving a box gives you 2 bombs or 2 \
spikes, up to 5 of each.

After each turn the detonator drops by the difference between the dice. At 0 or below every bomb \
goes off, and no bomb may be laid on that turn. A bomb hits its own card. From the centre it also \
hits the four diagonal neighbours; from a side, the next two cards that way. A player on a hit \
card is out. Hit cards are cleared and, bedrock aside, replaced. The detonator returns to 6.

With four players, 1 and 3 play 2 and 4. A team adds up its coins, and loses when both are out. \
Both sides out, or level coins at the end, is a draw.

Type n, e, s or w to step, and end to finish your turn. "e bomb c" steps east and leaves a bomb \
at the centre (or at n, e, s or w); "e spike" leaves a spike. A whole turn fits on a line: \
"e e bomb n s end".
"""


class Detonator(Game):
    api_version = 1
    name = "detonator"
    title = "Detonator"
    rules = RULES
    options = (
        Option("players", 2, (2, 4), "four play as two teams"),
        Option("setup", "random", ("random", "fair"), "fair deals a balanced start board"),
        Option("start_bombs", 0, range(HAND_LIMIT + 1), "bombs in each hand at the start"),
        Option("start_spikes", 0, range(HAND_LIMIT + 1), "spikes in each hand at the start"),
    )
    native = KERNEL is not None
    pictures = PICTURES

    def setup(self, options: Options) -> DetonatorPosition:
        player = Player(bombs=options["start_bombs"], spikes=options["start_spikes"])
        return DetonatorPosition(State((player,) * options["players"]), options["setup"] == "fair")

    def teams(self, options: Options) -> Sequence[Sequence[int]]:
        return seats_of(0, options["players"]), seats_of(1, options["players"])

    def encoding(self, options: Options) -> Encoding:
        return encoding_for(options["players"])
