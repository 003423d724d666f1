"""Methods for a game in progress."""

from dataclasses import dataclass

from kaboard.core.promise import Promise
from kaboard.core.tables.assistance import Assistance
from kaboard.core.tables.referee import Referee, check_turn
from kaboard.core.tables.secrecy import read_moves
from kaboard.core.tables.table import Table
from kaboard.feeds.caller import Caller
from kaboard.feeds.followers import Followers
from kaboard.feeds.scenes import Scenes
from kaboard.methods.catalogue import method
from kaboard.protocol.errors import Refusal
from kaboard.protocol.tables import Hint, Reading, Receipt, State

MAX_PENDING_HINTS = 4


@dataclass
class Playing:
    referee: Referee
    assistance: Assistance
    followers: Followers
    scenes: Scenes

    @method("background")
    def wait(self, caller: Caller, table: Table) -> Promise[State]:
        return self.followers.wait(caller, table)

    @method("pipelined")
    def move(
        self, caller: Caller, table: Table, revision: str | int, move: str | list[str]
    ) -> Receipt:
        moves = (move,) if isinstance(move, str) else move
        receipt = self.referee.move(caller.player_id, table, revision, moves)
        return {"revision": receipt.event.revision, "ply": receipt.ply}

    @method()
    def read(self, caller: Caller, table: Table, text: str) -> Reading:
        shown = table.committed
        seat = check_turn(caller.player_id, table, shown)
        steps = read_moves(table.game, shown.turn_of(seat) or shown.history, text)
        return {
            "revision": shown.revision_for(caller.player_id),
            "moves": [step.move for step in steps],
            "confirm": self.scenes.question(table, seat, steps, caller.scenes or "full"),
        }

    @method("background")
    async def hint(self, caller: Caller, table: Table) -> Hint:
        if caller.hints >= MAX_PENDING_HINTS:
            raise Refusal("limit", "wait for the hints that you have asked for")
        caller.hints += 1
        try:
            steps = await self.assistance.hint(caller.player_id, table)
        finally:
            caller.hints -= 1
        hint: Hint = {"move": steps[0].move}
        if len(steps) > 1:
            hint["moves"] = [step.move for step in steps]
            hint["taps"] = self.scenes.taps(table, steps)
        return hint

    @method()
    async def take_back(self, caller: Caller, table: Table, revision: str | int) -> State:
        await self.assistance.take_back(caller.player_id, table, revision)
        return self.followers.state(caller, table)

    @method()
    async def resign(self, caller: Caller, table: Table, hand_over: bool | None = None) -> State:
        await self.referee.resign(caller.player_id, table, hand_over=bool(hand_over))
        return self.followers.state(caller, table)

    @method()
    async def claim(self, caller: Caller, table: Table) -> State:
        await self.referee.claim(caller.player_id, table)
        return self.followers.state(caller, table)
