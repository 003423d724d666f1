"""What the computer cares about."""

from typing import NamedTuple


class Features(NamedTuple):
    """Facts about one player, each scaled to run from 0 to about 16; or a weight for each."""

    alive: int = 0
    coins: int = 0
    leading: int = 0
    """Whether their side has more coins. It grows as the rounds run out."""
    spikes: int = 0
    near_coin: int = 0
    """The odds that their next roll reaches a coin. The next two are for the boxes."""
    near_bombs: int = 0
    near_spikes: int = 0
    coins_in_region: int = 0
    """Their region is all that spikes and the boulder leave them."""
    bombs_in_region: int = 0
    mobility: int = 0
    """How many cards 4 points reach."""
    cramped: int = 0
    """How far their region is below 8 cards."""
    bombs: int = 0
    shelter: int = 0
    """How many safe cards 4 points reach."""
    caught: int = 0
    """The odds that a blast hits them before their next turn."""
    stuck: int = 0
    """The odds that their next roll reaches no safe card."""
    stuck_at_blast: int = 0
    """The odds of that, and of a blast before they can try again."""
    doomed: int = 0
    """Whether their region has no safe card."""
    shaken_lead: int = 0
    """If their side leads, how many cards are about to be replaced, perhaps by new coins."""


class Weights(NamedTuple):
    own: Features
    other: Features
    """For the other side's players. Their sum is taken away."""


EXPERT = Weights(
    own=Features(
        alive=90, coins=210, leading=220, spikes=150, near_coin=135, near_bombs=60, near_spikes=40,
        coins_in_region=5, bombs_in_region=25, mobility=275, cramped=-15, bombs=100, shelter=290,
        caught=-1425, stuck=-50, stuck_at_blast=-110, doomed=-135, shaken_lead=-150,
    ),
    other=Features(
        alive=175, coins=125, leading=200, spikes=35, near_coin=260, near_bombs=150,
        near_spikes=120, coins_in_region=40, bombs_in_region=25, mobility=455, cramped=-120,
        bombs=15, shelter=240, caught=-430, stuck=-200, stuck_at_blast=-585, doomed=-90,
        shaken_lead=-130,
    ),
)  # fmt: skip
"""Tuned by self-play. Most of its strength is in fighting for room to move."""

STEADY = Weights(
    own=Features(
        alive=100, coins=250, spikes=60, near_coin=60, near_bombs=30, mobility=80, bombs=40,
        shelter=100, caught=-900, stuck=-100, doomed=-200,
    ),
    other=Features(alive=100, near_coin=40, mobility=100, shelter=80, stuck=-200, doomed=-200),
)  # fmt: skip
"""Collects, keeps out of blasts and takes a clear chance."""

BEGINNER = Weights(
    own=Features(alive=100, coins=200, near_coin=5, bombs=-5, caught=-900, stuck=-150, doomed=-200),
    other=Features(alive=100, shelter=10),
)
"""Wants coins, keeps out of blasts, and lays bombs as soon as it has them, with little aim."""

LOG_ODDS = 4096
CHANCES = {
    2: Weights(
        own=Features(
            alive=-63, coins=60, leading=449, spikes=60, near_coin=48, near_bombs=57,
            near_spikes=17, coins_in_region=186, bombs_in_region=140, mobility=101, cramped=141,
            bombs=37, shelter=270, caught=-789, stuck=-526, stuck_at_blast=291, doomed=-497,
            shaken_lead=-256,
        ),
        other=Features(
            alive=63, coins=68, leading=515, spikes=45, near_coin=161, near_bombs=64,
            near_spikes=39, coins_in_region=182, bombs_in_region=147, mobility=98, cramped=-39,
            bombs=25, shelter=158, caught=0, stuck=-271, stuck_at_blast=-372, doomed=-510,
            shaken_lead=-335,
        ),
    ),
    4: Weights(
        own=Features(
            alive=-58, coins=38, leading=264, spikes=36, near_coin=61, near_bombs=52, near_spikes=9,
            coins_in_region=116, bombs_in_region=45, mobility=85, cramped=-15, bombs=50, shelter=89,
            caught=-325, stuck=-436, stuck_at_blast=418, doomed=-48, shaken_lead=-121,
        ),
        other=Features(
            alive=-71, coins=46, leading=285, spikes=32, near_coin=115, near_bombs=63,
            near_spikes=14, coins_in_region=113, bombs_in_region=47, mobility=105, cramped=-27,
            bombs=40, shelter=101, caught=-269, stuck=-275, stuck_at_blast=141, doomed=-47,
            shaken_lead=-141,
        ),
    ),
}  # fmt: skip
"""By the number of players. With these, the judge gives the log odds of winning times `LOG_ODDS`.

They are fitted to results by `python -m tests.benchmarks.detonator_chances --fit`.
"""
