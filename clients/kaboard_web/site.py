"""What each path serves: the page's own files, the games' pictures and seats, and QR codes."""

import hashlib
import json
import logging
from collections.abc import Iterator
from dataclasses import asdict, replace
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from kaboard.api import BadOption, Game
from kaboard.api.option import complete_options, read_chosen
from kaboard.registry import Registry
from kaboard_web.http import PAGE_POLICY, Response, refuse, respond
from kaboard_web.qr import svg_qr
from kaboard_web.sample import sample_scene

MAX_QR_BYTES = 600
"""Enough for the card of the longest name, in any script."""

_PAGE = Path(__file__).with_name("page")
_SVG = "image/svg+xml"
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": _SVG,
    ".woff2": "font/woff2",
}
_KEEP_A_WHILE = ("Cache-Control", "max-age=600")
_NOT_FOUND = refuse(HTTPStatus.NOT_FOUND, "There is nothing at this address. The page is at /.")

log = logging.getLogger(__name__)


class Site:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        # A request is looked up here and never reaches the disk, so no path can lead elsewhere.
        self._files = dict(_page_files())
        self._files["/"] = self._files["/index.html"]
        self._samples: dict[str, tuple[Game, Response]] = {}

    def get(self, target: str, if_none_match: str = "") -> Response:
        path, _, query = target.partition("?")
        if file := self._files.get(path):
            known = {tag.strip().removeprefix("W/") for tag in if_none_match.split(",")}
            unchanged = not known.isdisjoint({"*", dict(file.headers)["ETag"]})
            return file._replace(status=HTTPStatus.NOT_MODIFIED, body=b"") if unchanged else file
        match [unquote(part) for part in path.split("/")]:
            case ["", "qr.svg"]:
                return _qr_code(dict(parse_qsl(query)).get("url", ""))
            case ["", "games", name, "sample"] if name in self._registry.games:
                return self._sample_of(self._registry.games[name])
            case ["", "games", name, *rest] if name in self._registry.games:
                return _about_game(self._registry.games[name], rest, query)
        return _NOT_FOUND

    def _sample_of(self, game: Game) -> Response:
        """Made once for each game, and again if its plugin is reloaded."""
        if game.name not in self._samples or self._samples[game.name][0] is not game:
            self._samples[game.name] = game, _about_game(game, ["sample"], "")
        return self._samples[game.name][1]


def _page_files() -> Iterator[tuple[str, Response]]:
    for file in _PAGE.rglob("*"):
        if media_type := _MEDIA_TYPES.get(file.suffix):
            body = file.read_bytes()
            # Checked on every load, so that an upgrade never mixes old modules with new ones.
            caching = ("Cache-Control", "no-cache"), ("ETag", _etag(body))
            path = f"/{file.relative_to(_PAGE).as_posix()}"
            yield path, respond(body, media_type, *caching, policy=PAGE_POLICY)


def _etag(body: bytes) -> str:
    return f'"{hashlib.sha256(body).hexdigest()[:16]}"'


def _qr_code(url: str) -> Response:
    if not url.startswith(("http://", "https://")) or len(url.encode()) > MAX_QR_BYTES:
        reason = f"url must be a web address of up to {MAX_QR_BYTES} bytes"
        return refuse(HTTPStatus.BAD_REQUEST, reason)
    return respond(svg_qr(url), _SVG, _KEEP_A_WHILE)


def _about_game(game: Game, path: list[str], query: str) -> Response:
    try:
        match path:
            case ["teams"]:
                return _teams(game, query)
            case ["sample"]:
                return _sample(game)
            case ["pictures", file] if file.endswith(".svg"):
                return _picture(game, file.removesuffix(".svg"))
    except BadOption as error:
        return refuse(HTTPStatus.BAD_REQUEST, str(error))
    except (Exception, SystemExit):
        log.exception("the plugin of %s failed to describe itself", game.name)
        reason = f"the plugin of {game.name} failed; the host's log has the details"
        return refuse(HTTPStatus.INTERNAL_SERVER_ERROR, reason)
    return _NOT_FOUND


def _teams(game: Game, query: str) -> Response:
    words = (f"{name}={value}" for name, value in parse_qsl(query))
    options = complete_options(game.options, read_chosen(game.options, words))
    teams = [list(team) for team in game.teams(options)]
    return respond(json.dumps(teams).encode(), "application/json", ("Cache-Control", "no-cache"))


def _sample(game: Game) -> Response:
    scene = replace(sample_scene(game), choices=())
    return respond(json.dumps(asdict(scene)).encode(), "application/json", _KEEP_A_WHILE)


def _picture(game: Game, name: str) -> Response:
    if name not in game.pictures:
        return _NOT_FOUND
    # An img element shows it all the same, and a link to it downloads it.
    only_as_image = ("Content-Disposition", "attachment")
    return respond(game.pictures[name].encode(), _SVG, _KEEP_A_WHILE, only_as_image)
