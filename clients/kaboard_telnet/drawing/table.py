"""A table's state as text: the scene, who plays, and what happens next."""

from collections.abc import Sequence

from kaboard.api import seat_role
from kaboard.records.text import plain
from kaboard_telnet.drawing.board import Board, Clocks
from kaboard_telnet.drawing.layout import HEIGHT, Data, flow, paint, paragraph, wrap
from kaboard_telnet.drawing.scene import draw_scene

MOVES_IN_ADVICE = 8
_AFTER_CLOSING = "To see what else you can do, type leave, then Enter."


def draw_table(state: Data, colour: bool) -> list[str]:
    """Where a screen is too short for everything, the advice and then the roll of players go."""
    if state["status"] == "open":
        return [line for sentence in _waiting(state) for line in paragraph(sentence)]
    if state["status"] == "aborted" and state["view"] is None:
        return paragraph(f"{headline(state)} {_AFTER_CLOSING}")
    scene = draw_scene(state["scene"], colour) if state["scene"] else []
    roll = wrap(_roll(state, colour))
    if state["result"] and state["result"].get("scores"):
        roll = wrap(_standings(state, colour), hang=2)
    news = paint(headline(state), "solid", colour)
    advised = flow([news, plain(_advice(state))])
    clocks = roll if state["clocks"] else []
    footers = (roll + advised, clocks + advised, clocks + wrap(news))
    return scene + next((f for f in footers if len(scene + f) <= HEIGHT), footers[-1])


def table_board(state: Data, colour: bool, earlier_story: str = "") -> Board:
    """The same as `draw_table`, for one screen. An earlier story is told again if there is room."""
    subject, scene = ("table", state["table"]), state["scene"]
    if state["status"] == "open" or scene is None:
        text = _waiting(state) if state["status"] == "open" else [_AFTER_CLOSING]
        return Board(subject, 0, None, [headline(state)], [[*map(plain, text)]], colour, {})
    story = plain(scene["story"])
    roll = _roll(state | {"clocks": None}, colour)
    if state["result"] and state["result"].get("scores"):
        roll = _standings(state, colour)
    stories = [[f"{plain(earlier_story)} {story}".strip(), roll], [story, roll], [story]]
    status = [headline(state), _advice(state)]
    return Board(subject, state["ply"], scene, status, stories, colour, {}, _clocks(state, colour))


def running_clocks(state: Data) -> list[int]:
    if state["status"] != "playing" or not state["clocks"] or {"paused", "expected"} & {*state}:
        return []
    return list(state.get("choosing", [state["to_move"]]))


def headline(state: Data) -> str:
    """Whose turn it is, or how the game ended."""
    if state["status"] == "open":
        return "Waiting for players."
    if state["status"] == "aborted":
        why = f": {state['closed']}" if state.get("closed") else ""
        return f"The table was closed with no result{why}."
    if result := state["result"]:
        return f"Game over. {result['text']} {_verdict(state, result['winners'])}{_ratings(state)}"
    if state["to_move"] is None:
        return "The game is paused, and its clocks are stopped."
    if "choosing" in state and not is_my_turn(state):
        own = f"You chose {state['choice']}. " if "choice" in state else ""
        others = listed([player_at(state, seat) for seat in state["choosing"]])
        return f"{own}Waiting for {others} to choose."
    mover = player_at(state, state["to_move"])
    return f"Your turn, {mover}." if is_my_turn(state) else f"Waiting for {mover} to move."


def is_my_turn(state: Data) -> bool:
    return state["seat"] is not None and state["seat"] == state["to_move"]


def is_own_seat(state: Data, seat: int) -> bool:
    return seat in state.get("own_seats", [state["seat"]])


def name_of(person: Data) -> str:
    """The hub says how to show a name that could pass for its own."""
    return str(person.get("shown_name", person["name"]))


def player_at(state: Data, seat: int) -> str:
    """A player's name, with the sign that stands for them on the board."""
    player = state["players"][seat]
    name = name_of(player) if player else "nobody"
    signs = state["scene"]["seats"] if state["scene"] else ()
    if seat < len(signs):
        return f"{name} ({signs[seat]})"
    names = [other["name"] for other in state["players"] if other]
    has_a_twin = player and names.count(player["name"]) > 1
    return f"{name} {seat + 1}" if has_a_twin else name


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def _clocks(state: Data, colour: bool) -> Clocks | None:
    running = running_clocks(state)
    names = [
        ("> " if seat in running else "  ") + _painted(state, seat, colour)
        for seat in range(len(state["players"]))
    ]
    return Clocks(names, state["clocks"], running) if state["clocks"] else None


def awaited(state: Data) -> list[str]:
    """Whom an open table waits for."""
    free = [state["reserved"][seat] for seat, taken in enumerate(state["players"]) if not taken]
    names = [name for name in free if name]
    if strangers := free.count(None):
        names.append("1 more player" if strangers == 1 else f"{strangers} more players")
    return names


def _painted(state: Data, seat: int, colour: bool) -> str:
    """A player's name, in the colour of their pieces."""
    roles = state["scene"]["seat_roles"] if state["scene"] else ()
    return paint(
        player_at(state, seat), roles[seat] if seat < len(roles) else seat_role(seat), colour
    )


def _waiting(state: Data) -> list[str]:
    table, game = state["table"], state["game"]
    return [
        f"Table {table} ({game}) is waiting for {listed(awaited(state))}. They type: join {table}",
        *(
            f"Nobody here is called {name}. The seat is kept for them. For names, type: who"
            for name in state.get("unknown_names", ())
        ),
        *(f"{name} is not connected at the moment." for name in state.get("away_names", ())),
        "For a link to send, type: share" * any(state.get("tokens", ())),
        "" if state["seat"] is None else f"To play the computer meanwhile: new {game} vs easy",
    ]


def _roll(state: Data, colour: bool) -> str:
    entries = []
    for seat, player in enumerate(state["players"]):
        entry = _painted(state, seat, colour)
        if state["clocks"]:
            minutes, seconds = divmod(int(max(state["clocks"][seat], 0) + 999) // 1000, 60)
            entry += f" {minutes}:{seconds:02}"
        if player and not player["connected"] and state["status"] == "playing":
            entry += " away"
        entries.append(entry)
    teams = state.get("teams") or [[seat] for seat in range(len(entries))]
    sides = (" with ".join(entries[seat] for seat in team) for team in teams)
    return f"Table {state['table']}: {', '.join(sides)}{_fairness(state)}"


def _fairness(state: Data) -> str:
    if state.get("rated"):
        return ". Rated."
    return f". Unrated: {state['unrated']}." if "unrated" in state else ""


def _ratings(state: Data) -> str:
    names = [player["name"] for player in state["players"]]
    for quitter in state.get("gave_up", ()):
        names[quitter["seat"]] = quitter["name"]
    changes = zip(names, state["result"].get("ratings", ()), strict=False)
    told = [f"{name} {change:+}" for name, change in changes if change is not None]
    note = state["result"].get("ratings_note")
    return f" Ratings: {', '.join(told)}." * bool(told) + f" {note}" * bool(note)


def _standings(state: Data, colour: bool) -> str:
    scores, places = state["result"]["scores"], state["result"]["places"]
    entries = (
        f"{_painted(state, seat, colour)} has {scores[seat]:.15g}"
        for seat in sorted(range(len(scores)), key=places.__getitem__)
    )
    return f"Table {state['table']}, points: {', '.join(entries)}"


def _verdict(state: Data, winners: Sequence[int]) -> str:
    if not winners:
        return "The game is lost." if state["result"].get("all_lost") else "It is a draw."
    names = listed([player_at(state, seat) for seat in winners])
    return f"{names} {'wins' if len(winners) == 1 else 'win'}!"


def _advice(state: Data) -> str:
    if state["result"] and state["seat"] is not None:
        if state["tournament"]:
            return ""
        if level := state.get("next_level"):
            return f"Type rematch {level} for a harder game, or review."
        return "Type rematch to play again, or review."
    if not is_my_turn(state):
        is_held = state["clocks"] and "expected" in state
        held = "No clock runs until everyone has come. " if is_held else ""
        return f"{held}{'If they stay away, type claim.' * ('can_claim' in state)}".strip()
    if "start_within" in state:
        seconds = state["start_within"]
        return f"Make your first move within {seconds:.0f} seconds. {_how_to_move(state)}"
    return _how_to_move(state)


def _how_to_move(state: Data) -> str:
    if state["scene"] and state["scene"]["advice"]:
        return str(state["scene"]["advice"])
    numbers = sorted(int(move) for move in state["legal"] if move.isdecimal() and len(move) < 16)
    entry = state["scene"] and state["scene"].get("entry")
    if entry and len(numbers) == len(state["legal"]) == numbers[-1] - numbers[0] + 1:
        return f"{entry}: type a number from {numbers[0]} to {numbers[-1]}."
    more = ", ... (moves lists them all)" if len(state["legal"]) > MOVES_IN_ADVICE else ""
    return f"Type one of: {', '.join(state['legal'][:MOVES_IN_ADVICE])}{more}"
