from tests.clients.kit.tools import need_extra, python

LIST_THE_GAMES = """
from kaboard.registry import installed
print("chess" in installed().games, installed().problems)
"""


def test_without_the_extra_there_are_no_games_and_no_noise():
    done = python("-c", f"import sys; sys.modules['pyspiel'] = None{LIST_THE_GAMES}")
    assert (done.stdout, done.stderr) == ("False {}\n", "")


def test_the_library_is_loaded_only_when_one_of_its_games_is_played():
    need_extra("openspiel", "pyspiel")
    script = """
import sys, kaboard, kaboard_sdk
from kaboard_cli.main import main
main(["--version"])
kaboard.load_game("boomboom").start()
chess = kaboard.load_game("chess")
print("pyspiel" in sys.modules, chess.start().to_move, "pyspiel" in sys.modules)
"""
    assert python("-c", script).stdout.endswith("False 0 True\n")
