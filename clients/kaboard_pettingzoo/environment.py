"""The environment: one agent for each seat, taking turns."""

from dataclasses import asdict
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from kaboard import Game, KaboardError
from kaboard.api.game import seat_count
from kaboard.records.history import History
from kaboard.records.record import write_record
from kaboard_pettingzoo.codec import Codec, Observation
from kaboard_telnet.drawing import draw_scene

RENDER_MODES = ("ansi", "human")


def env(game: Game | str, /, render_mode: str | None = None, **options: int | str) -> AECEnv:
    """The environment of a game, or of the installed game of that name."""
    return OrderEnforcingWrapper(GameEnv(Codec(game, **options), render_mode))


class GameEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no type information
    """Chance moves are made at once. The one reward comes at the end: 1, -1, or 0 for a draw."""

    def __init__(self, codec: Codec, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise KaboardError(f"render_mode must be ansi or human, not {render_mode!r:.40}")
        self.codec = codec
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{codec.game.name}_v{codec.game.rules_version}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        seats = seat_count(codec.game, codec.options)
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        actions = len(codec.encoding.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, codec.encoding.shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._rng = Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` is PettingZoo's, and is ignored: a game's options fix the spaces."""
        if seed is not None:
            self._rng = Random(int(seed))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive_at(History(self.codec.game.start(**self.codec.options)))

    def observe(self, agent: str) -> Observation:
        seat, position = self.possible_agents.index(agent), self._history.position
        legal = position.legal() if seat == position.to_move else []
        return self.codec.observe(position.view(seat), seat, legal)

    def step(self, action: int) -> None:
        """An action outside the mask raises `IllegalMove`, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self._arrive_at(self._history.play(self.codec.move(action)))

    def record(self) -> str:
        """The game so far, secrets and all, as `kaboard replay` reads it."""
        return write_record(self.codec.game.name, self.codec.options, self._history.moves(), {})

    def render(self) -> str | None:
        """The board as a watcher sees it in a terminal."""
        if self.render_mode is None:
            return None
        text = "\n".join(draw_scene(asdict(self._history.scene(None, self.possible_agents))))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _arrive_at(self, history: History) -> None:
        self._history = history.play_chance(self._rng)
        position = self._history.position
        if position.to_move is not None:
            self.agent_selection = self.possible_agents[position.to_move]
        if (result := position.result) is not None:
            is_draw = not result.winners and len(self.codec.game.teams(self.codec.options)) > 1
            for seat, agent in enumerate(self.possible_agents):
                self.rewards[agent] = 0 if is_draw else 1 if seat in result.winners else -1
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
