"""Everything about one moment of a game, as plain immutable values."""

from typing import NamedTuple

from kaboard_detonator.board import HOLE, KINDS, SPOTS, SQUARES

LONGEST_DETONATOR = 20
MOST_BLASTS = 20
MOST_OF_A_CARD = 40
MOST_BOULDERS = 10

DIE_FACES = 4
MAX_POINTS = 2 * DIE_FACES
HAND_LIMIT = 5
BOX_GIVES = 2

NO_BOMBS = (0,) * len(SPOTS)
NO_CARDS = (0,) * len(KINDS)


class Variant(NamedTuple):
    """Each field is the option of the same name. The defaults are the designer's rules."""

    first_turn: str = "both_dice"
    ties: str = "draw"
    blasts: int = 5
    detonator: int = 6
    normal_cards: int = 18
    rough_cards: int = 16
    coin_cards: int = 5
    bomb_boxes: int = 4
    spike_boxes: int = 4
    bedrock: int = 2
    boulders: int = 1

    @property
    def deck(self) -> tuple[int, ...]:
        """How many cards there are of each of `board.KINDS`."""
        return (
            self.normal_cards, self.rough_cards, self.coin_cards, self.bomb_boxes,
            self.spike_boxes, self.bedrock, self.boulders,
        )  # fmt: skip

    @property
    def coins_break_ties(self) -> bool:
        return self.ties == "coins"

    @property
    def changes(self) -> dict[str, object]:
        """The options that differ from the designer's rules."""
        fields = zip(self._fields, self, USUAL, strict=True)
        return {name: value for name, value, usual in fields if value != usual}


USUAL = Variant()


class Player(NamedTuple):
    at: int = 0
    bombs: int = 0
    spikes: int = 0
    coins: int = 0
    alive: bool = True


class State(NamedTuple):
    players: tuple[Player, ...]
    cards: str = HOLE * len(SQUARES)
    coins: int = 0
    spikes: int = 0
    bombs: tuple[int, ...] = NO_BOMBS
    """For each of `SPOTS`, the squares that have a bomb there."""
    seat: int = 0
    """Whose turn it is, or will be after the roll."""
    dice: tuple[int, int] | None = None
    points: int = 0
    detonator: int = USUAL.detonator
    rounds: int = USUAL.blasts
    deck: tuple[int, ...] = USUAL.deck
    discard: tuple[int, ...] = NO_CARDS
    variant: Variant = USUAL
    short_turn: bool = False
    """Whether this turn's points are the lower die alone."""
    last_coin: int | None = None
    """The side that took the latest coin, if that breaks ties."""

    @property
    def mover(self) -> Player:
        return self.players[self.seat]

    @property
    def occupied(self) -> int:
        squares = 0
        for player in self.players:
            squares |= player.alive << player.at
        return squares

    @property
    def mined(self) -> int:
        centre, north, east, south, west = self.bombs
        return centre | north | east | south | west

    @property
    def points_rolled(self) -> int:
        if not self.dice:
            return 0
        return min(self.dice) if self.short_turn else sum(self.dice)

    @property
    def detonator_after_turn(self) -> int:
        return self.detonator - abs(self.dice[0] - self.dice[1]) if self.dice else self.detonator

    @property
    def blast_is_due(self) -> bool:
        return self.detonator_after_turn <= 0

    def spots_at(self, square: int) -> str:
        """The spots of a card that hold a bomb."""
        return "".join(s for s, laid in zip(SPOTS, self.bombs, strict=True) if laid >> square & 1)


def first_state(players: tuple[Player, ...], variant: Variant) -> State:
    return State(
        players,
        detonator=variant.detonator,
        rounds=variant.blasts,
        deck=variant.deck,
        variant=variant,
        short_turn=variant.first_turn == "lower_die",
    )


def essence(state: State) -> State:
    """The state without what can no longer matter, for telling whether two are the same.

    Of the dice, that leaves the points and the drop. Of a player who is out, it leaves the coins.
    """
    return state._replace(
        players=tuple(p if p.alive else Player(coins=p.coins, alive=False) for p in state.players),
        dice=state.dice and (1, 1),
        short_turn=state.short_turn and not state.dice,
        detonator=max(state.detonator_after_turn, 0),
    )


def is_sound(state: State) -> bool:
    """Whether every number is in range. A view can come from anywhere, and C trusts these."""
    return (
        len(state.players) in (2, 4)
        and 0 <= state.seat < len(state.players)
        and all(player.at in SQUARES for player in state.players)
        and all(1 <= die <= DIE_FACES for die in state.dice or ())
        and 0 <= state.points <= MAX_POINTS
        and 1 <= state.detonator <= state.variant.detonator <= LONGEST_DETONATOR
        and 0 <= state.rounds <= state.variant.blasts <= MOST_BLASTS
        and state.last_coin in (None, 0, 1)
        and sum(state.variant.deck) >= len(SQUARES)
        and len(state.cards) == len(SQUARES)
        and all(
            state.cards.count(kind) + in_deck + discarded == total <= MOST_OF_A_CARD
            for kind, in_deck, discarded, total in zip(
                KINDS, state.deck, state.discard, state.variant.deck, strict=True
            )
        )
    )


def seats_of(side: int, players: int) -> tuple[int, ...]:
    return tuple(range(side, players, 2))
