"""Builds HTML and SVG as a tree, so that a game's text can only ever be text."""

from xml.etree.ElementTree import Element

Node = Element | str


def tag(name: str, /, *children: Node, **attributes: str | float) -> Element:
    """In an attribute's name `_` stands for `-`, and a final one is dropped, as in `class_`."""
    element = Element(name)
    for key, value in attributes.items():
        spelled = value if isinstance(value, str) else f"{value:.1f}"
        element.set(key.rstrip("_").replace("_", "-"), spelled)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element
