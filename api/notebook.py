"""Draws lessons and cards for a notebook. The art is loaded when the first one is shown.

Neither knows its carpet, so it is drawn on the first that fits: of those that the program holds,
newest first, then the saved ones, then our own. Failing all, its names are spelled out.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from magicfold.card import Card
from magicfold.errors import MagicfoldError
from magicfold.fold import Lesson
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.notebook import svg_of


@svg_of.register
def _lesson(lesson: Lesson) -> str:
    from magicfold.api.pictures import lesson_picture

    flat = lesson.steps[0].before if lesson.steps else lesson.result
    front = tuple(tuple(layer.icon for layer in row) for row in flat)
    stacks = (stack for step in lesson.steps for row in step.layers for stack in row)
    count = len(flat) * len(flat[0])
    behind = {layer.cell - count: layer.icon for s in stacks for layer in s if layer.cell >= count}
    # The cells of the back that the lesson never shows may be anything.
    back = tuple(tuple(behind.get(layer.cell, layer.icon) for layer in row) for row in flat)
    return _drawn(lambda on: lesson_picture(lesson, on), Layout(front, back if behind else None))


@svg_of.register
def _card(card: Card) -> str:
    from magicfold.api.pictures import card_picture

    color = next((entry.color for entry in card.entries if entry.color is not None), "gray")
    icons = tuple(Icon(entry.color or color, entry.symbol or "any") for entry in card.entries)
    return _drawn(lambda on: card_picture(card, on), Layout((icons,)))


def _drawn(draw: Callable[[Any], bytes], bare: Layout) -> str:
    from magicfold.api.library.carpets import saved_carpets
    from magicfold.box.carpet import carpets_in_memory
    from magicfold.box.own_carpet import own_carpet

    held = [carpet for carpet in carpets_in_memory() if not carpet.is_own]
    for carpet in (*reversed(held), *saved_carpets(), own_carpet()):
        with suppress(MagicfoldError):
            return draw(carpet).decode()
    return draw(bare).decode()
