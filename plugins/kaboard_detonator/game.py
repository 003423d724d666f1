"""The facts about Detonator."""

from collections.abc import Sequence

from kaboard.api import Encoding, Game, Options, Puzzle, Topic
from kaboard_detonator import deals
from kaboard_detonator.coach.lessons import LESSONS
from kaboard_detonator.coach.proofs import BlastSolver
from kaboard_detonator.coach.puzzles import PUZZLES
from kaboard_detonator.display.pictures import PICTURES
from kaboard_detonator.display.rulebook import guide, rules_text
from kaboard_detonator.native import KERNEL
from kaboard_detonator.options import OPTIONS, PRESETS, deal_of, variant_of
from kaboard_detonator.position import DetonatorPosition
from kaboard_detonator.state import USUAL, Player, first_state, seats_of
from kaboard_detonator.views import encoding_for


class Detonator(Game):
    name = "detonator"
    title = "Detonator"
    rules = rules_text(USUAL)
    options = OPTIONS
    presets = PRESETS
    native = KERNEL is not None
    pictures = PICTURES
    lessons = LESSONS
    puzzle_turns = 1

    def setup(self, options: Options) -> DetonatorPosition:
        variant, deal = variant_of(options), deal_of(options)
        deals.check_deck(deal, variant.deck)
        player = Player(bombs=options["start_bombs"], spikes=options["start_spikes"])
        return DetonatorPosition(first_state((player,) * options["players"], variant), deal)

    def teams(self, options: Options) -> Sequence[Sequence[int]]:
        return seats_of(0, options["players"]), seats_of(1, options["players"])

    def may_be_rated(self, options: Options) -> bool:
        return not deals.is_own_board(options["board"])

    def rules_for(self, options: Options) -> str:
        return rules_text(variant_of(options))

    def guide(self, options: Options) -> Sequence[Topic]:
        return guide(variant_of(options))

    def puzzles(self) -> Sequence[Puzzle]:
        return PUZZLES

    def solver(self, options: Options, megabytes: int) -> BlastSolver:
        return BlastSolver()

    def encoding(self, options: Options) -> Encoding:
        return encoding_for(options["players"], variant_of(options))
