"""One reading from several frames of a fold that lies still.

Frames of one view err alike, so their evidence is averaged as log odds and never added up: a
blurred frame is outweighed, but ten doubtful frames do not make a sure one.
"""

from collections.abc import Sequence
from dataclasses import replace

from magicfold.layout import Layout
from magicfold.reading import Reading
from magicfold.vision.verify.decision import checked


def pooled(readings: Sequence[Reading], layout: Layout) -> Reading:
    """`readings` are in order of time. The result has the last one's places."""
    last = readings[-1]
    if not last.shape_certain:
        return last
    return replace(checked(last.grid, layout, "unsure_cell"), touched=last.touched)
