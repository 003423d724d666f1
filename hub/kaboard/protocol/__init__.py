"""What goes over the wire: framing, and the typed messages of each feature.

The hub builds the messages and the SDK returns them, under the type checker. The page's types are
written from them by `python -m tests.page_types`.
"""
