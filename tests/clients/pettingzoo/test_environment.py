import pytest

from tests.clients.kit.tools import code_blocks, need_extra

need_extra("pettingzoo", "pettingzoo")

from pettingzoo.test import api_test, seed_test  # noqa: E402

from examples.waterhole.kaboard_waterhole import Waterhole  # noqa: E402
from kaboard import BadOption, IllegalMove, KaboardError, load_game  # noqa: E402
from kaboard.records.record import replay_record  # noqa: E402
from kaboard.registry import installed  # noqa: E402
from kaboard_pettingzoo import env  # noqa: E402
from tests.clients.kit.games import Race  # noqa: E402

WITH_ENCODINGS = [
    *((name, {}) for name in ("connect_four", "go", "othello") if name in installed().games),
    ("boomboom", {}),
    ("boomboom", {"size": 4}),
    ("detonator", {}),
    ("detonator", {"players": 4, "start_bombs": 3}),
    (Race(), {}),
]


def play_out(environment, seed):
    """Random play. Returns each agent's reward."""
    environment.reset(seed=seed)
    rewards = {}
    for agent in environment.agent_iter():
        observation, rewards[agent], over, _, _ = environment.last()
        space = environment.action_space(agent)
        space.seed(seed := seed + 1)
        environment.step(None if over else space.sample(observation["action_mask"]))
    return rewards


# An empty board and a finished game's mask are rightly all zeros.
@pytest.mark.filterwarnings("ignore:.* numpy array is all zeros", "ignore:.*single number")
@pytest.mark.filterwarnings(
    "ignore:Observation space for each", "ignore:Observation is not a NumPy"
)
@pytest.mark.parametrize(("game", "options"), WITH_ENCODINGS)
def test_pettingzoos_own_tests_pass(game, options):
    api_test(env(game, **options), num_cycles=200)
    seed_test(lambda: env(game, **options), num_cycles=100)


def test_rewards_follow_the_result_for_whole_teams():
    environment, seen = env("detonator", players=4, start_bombs=5), set()
    for seed in range(0, 30_000, 1000):
        rewards = play_out(environment, seed)
        winners = replay_record(environment.unwrapped.record(), load_game).result.winners
        expected = {(0, 2): [1, -1, 1, -1], (1, 3): [-1, 1, -1, 1], (): [0] * 4}[winners]
        assert [rewards[f"player_{seat}"] for seat in range(4)] == expected
        seen.add(winners)
    assert len(seen) == 3


def test_the_seed_decides_the_deal():
    def deal(seed):
        environment = env("detonator")
        environment.reset(seed=seed)
        return environment.unwrapped.record()

    assert deal(1) == deal(1) != deal(2)


def test_the_mask_holds_the_legal_moves_of_the_agent_to_move_only():
    environment = env("boomboom", size=4)
    environment.reset()
    codec = environment.unwrapped.codec
    environment.step(codec.encoding.moves.index("b2"))
    waiting, moving = (environment.observe(agent)["action_mask"] for agent in environment.agents)
    assert not waiting.any()
    legal = load_game("boomboom").start(size=4).play("b2").legal()
    assert sorted(map(codec.move, moving.nonzero()[0])) == sorted(legal)


@pytest.mark.parametrize("action", [0, 1, -1, 16, 0.5, None, "d4"])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    environment = env("boomboom", size=4)
    environment.reset()
    environment.step(0)
    before = environment.unwrapped.record()
    with pytest.raises(IllegalMove):
        environment.step(action)
    assert (environment.agent_selection, environment.unwrapped.record()) == ("player_1", before)


def test_it_renders_the_board():
    environment = env("boomboom", render_mode="ansi", size=4)
    environment.reset()
    environment.step(0)
    assert "[x]" in environment.render()


def test_a_game_or_an_option_that_does_not_fit_is_named():
    with pytest.raises(KaboardError, match="waterhole has no encoding"):
        env(Waterhole())
    with pytest.raises(BadOption, match="no option 'width'"):
        env("boomboom", width=4)


def test_the_code_in_the_docs_runs(capsys):
    exec(code_blocks("learning.md")[0], {})
    assert capsys.readouterr().out.startswith("game: detonator")
