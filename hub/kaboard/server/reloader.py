"""`kaboard serve --reload`: takes up a plugin when its source is edited."""

import importlib.util
import logging
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from twisted.internet.task import LoopingCall

from kaboard.feeds.tables import suspension_notice
from kaboard.hub import Hub
from kaboard.protocol.people import Notice
from kaboard.registry import GameFile, Plugin
from kaboard.server.runtime import ReactorRuntime

LOOK_EVERY_SECONDS = 0.4

_Stamps = dict[Path, tuple[int, int]]

log = logging.getLogger(__name__)


class Reloader:
    """The bundled games are left alone, since their C can't be loaded twice."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        assert isinstance(hub.runtime, ReactorRuntime)
        self._renew_workers = hub.runtime.renew_workers
        self._stamps = {plugin: _stamps(plugin) for plugin in hub.registry.outside_plugins()}

    def start(self, reactor: Any) -> None:
        looking = LoopingCall(self.look)
        looking.clock = reactor
        looking.start(LOOK_EVERY_SECONDS, now=False)

    def look(self) -> None:
        tables = self._hub.core.tables.unfinished.values()
        if any(table.pending is not table.committed for table in tables):
            return  # tables are rebuilt from the database, which is behind for a moment
        for plugin, before in self._stamps.items():
            if (stamps := _stamps(plugin)) != before:
                self._stamps[plugin] = stamps
                _forget_modules(before.keys() | stamps.keys())
                try:
                    self._take_up(plugin.name)
                except Exception:  # or nothing would be reloaded again
                    log.exception("the plugin %s could not be taken up", plugin.name)

    def _take_up(self, plugin: str) -> None:
        registry, core, sessions = self._hub.registry, self._hub.core, self._hub.sessions
        games = registry.reload(plugin)
        if problem := registry.problems.get(plugin):
            log.warning("%s", problem)
            sessions.announce(f"The edit was not taken up: {problem}")
            return
        self._renew_workers()
        suspended = core.tables.reload(games)
        log.info("reloaded the plugin %s", plugin)
        news = Notice(text=f"The edit to {plugin} has been taken up.", reloaded=sorted(games))
        for player_id, session in sessions.by_player.items():
            session.notify("notice", news)
            for table in suspended:
                if player_id in table.committed.people:
                    session.notify("notice", suspension_notice(table))


def _stamps(plugin: Plugin) -> _Stamps:
    stamps = {}
    for file in _source_files(plugin):
        with suppress(OSError):  # an editor may be replacing it
            facts = file.stat()
            stamps[file] = (facts.st_mtime_ns, facts.st_size)
    return stamps


def _source_files(plugin: Plugin) -> list[Path]:
    """All of a package. For a lone module, the files beside it, unless they are other people's."""
    if isinstance(plugin, GameFile):
        return [*plugin.path.parent.glob("*.py")]
    try:
        spec = importlib.util.find_spec(plugin.module.partition(".")[0])
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    if spec.submodule_search_locations:
        return [file for at in spec.submodule_search_locations for file in Path(at).rglob("*.py")]
    file = Path(spec.origin or "")
    return [file] if file.parent.name.endswith("-packages") else [*file.parent.glob("*.py")]


def _forget_modules(files: set[Path]) -> None:
    for file in files:
        # Python trusts a compiled file if the source has the same length and second.
        with suppress(OSError):
            Path(importlib.util.cache_from_source(str(file))).unlink()
    names = {str(file) for file in files}
    for name, module in list(sys.modules.items()):
        if getattr(getattr(module, "__spec__", None), "origin", None) in names:
            del sys.modules[name]
    importlib.invalidate_caches()
