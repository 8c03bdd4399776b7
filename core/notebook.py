"""How a value shows itself in a notebook.

Drawing needs the art, which this folder may not import: `api/notebook.py` registers the drawers.
"""

from functools import singledispatch


@singledispatch
def svg_of(thing: object) -> str | None:
    """The thing as an SVG document, or None, for which a notebook prints its `repr`."""
    return None
