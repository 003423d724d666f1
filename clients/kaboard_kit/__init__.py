"""Tools for game designers: a plugin to start from, and a check of the plugin contract."""

from kaboard_kit.check import Checked, ContractBroken, check_game

__all__ = ["Checked", "ContractBroken", "check_game"]
