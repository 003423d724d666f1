"""Rows of cards. A card shows the name that is typed for it, in brackets if it can be played."""

from kaboard_telnet.drawing.layout import Data, flow, paint

FACE_DOWN = "##"


def draw_hands(scene: Data, colour: bool) -> list[str]:
    playable = {tap for choice in scene["choices"] for tap in choice["taps"][:1]}
    lines = []
    for hand in scene.get("hands", ()):  # an older hub sends none
        if hand["cards"]:
            title = paint(hand["title"] and f"{hand['title']}:", "solid", colour)
            lines += flow([title, *(_card(card, playable, colour) for card in hand["cards"])])
    return lines


def _card(card: Data, playable: set[str], colour: bool) -> str:
    word = card["name"] or card["text"] or card["label"] or FACE_DOWN
    face = paint(word, card["role"], colour)
    if card["name"] in playable:
        face = f"[{face}]"
    return f"{face} ({paint(card['caption'], 'plain', colour)})" if card["caption"] else face
