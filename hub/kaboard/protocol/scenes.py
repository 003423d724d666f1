"""Scenes as they go over the wire."""

import msgspec

from kaboard.api import Scene
from kaboard.protocol.messages import SceneMap
from kaboard.protocol.packing import pack, packed


def packed_scene(scene: Scene) -> SceneMap:
    return packed(vars(scene))


def scene_map(scene: Scene) -> SceneMap:
    """The scene as a client gets it."""
    return msgspec.msgpack.decode(pack(scene), type=dict)
