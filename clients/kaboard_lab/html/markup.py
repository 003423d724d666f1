"""Builds HTML and SVG as a tree, so that a game's text can only ever be text."""

from xml.etree.ElementTree import Element, tostring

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


def note(text: str) -> Element:
    return tag("p", text, class_="note")


def document(title: str, style: str, *body: Node) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", style),
    )
    page = tag("html", head, tag("body", *body), lang="en")
    return f"<!DOCTYPE html>\n{tostring(page, encoding='unicode', method='html')}\n"
