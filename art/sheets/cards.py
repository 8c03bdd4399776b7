"""The front of a spell card: entries that fill it and face every side, and its reward."""

import itertools
import math
from dataclasses import replace
from functools import cache, lru_cache

from magicfold import card_code
from magicfold.art.artwork.cell_art import SIDE, CellArt, name_tag
from magicfold.art.artwork.deck_look import POKER, DeckLook, look_of
from magicfold.art.artwork.emblems import centered, reward
from magicfold.art.artwork.ornament import beads, lattice, rosette, sparkle
from magicfold.art.artwork.palette import GOLD, IVORY, OLD_GOLD, RED, SAND, WHITE
from magicfold.art.drawing.qr import qr_square
from magicfold.art.drawing.shapes import (
    Group,
    Part,
    Point,
    Shape,
    Text,
    blend,
    circle,
    group,
    place,
    rect,
)
from magicfold.art.sheets.margins import card_number
from magicfold.card import Entry
from magicfold.deck import SpellCard
from magicfold.words import joined, tr

# A card of any size is drawn upright and this wide, in what are millimeters at poker size.
WIDTH, HEIGHT = POKER
_SIDE_BORDER, _END_BORDER = 3.6, 5.6  # the ends bear the small print
_CORNER = (21.4, 26.0)  # the two corner pieces' least and greatest radius; less on a squat card
_CORNER_GAP = 0.6
# As large as the card finder bears: it takes larger entries for a cloth (benchmarks/card_codes.py).
_LARGEST_ENTRY, _ENTRY_MARGIN, _ENTRY_GAP = 30.0, 1.4, 0.8
_QR_SIDE, _QR_MARGIN = 12.4, 1.1
_FINE_PRINT = 2.1
_LOBES = 20
# Ways to lay out each number of entries, from -1 to 1 across and down. Each is the same upside
# down, and leaves the top left and the bottom right corner free.
_ARRANGEMENTS: dict[int, list[list[Point]]] = {
    1: [[(0, 0)]],
    2: [[(0.65, -0.75), (-0.65, 0.75)]],
    3: [[(1, -1), (0, 0), (-1, 1)]],
    4: [
        [(1, -0.72), (-1, -0.32), (1, 0.32), (-1, 0.72)],
        [(0, -1), (-1, 0), (1, 0), (0, 1)],
    ],
}
_TURNS = {1: (0,), 2: (0, 180), 3: (0, 270, 180), 4: (0, 270, 90, 180)}
# Where each emblem of a reward lies in a corner piece of radius 1, and its size.
_REWARD_SPOTS = {
    2: ((0.56, 0.23, 0.46), (0.26, 0.55, 0.44)),
    3: ((0.62, 0.19, 0.38), (0.25, 0.34, 0.38), (0.3, 0.65, 0.38)),
}


def card_front(
    spell: SpellCard, number: int, art: CellArt, look: DeckLook | None = None, *, table: int = 0
) -> Group:
    """In millimeters, with no bleed: that is the border's ink. `table` marks whose deck it is."""
    look = look or look_of(art)
    short, long = sorted(look.size)
    height = WIDTH * long / short
    entries = spell.card.entries
    spots, diameter, corner = _laid_out(len(entries), height)
    # Upside down, a "?" is another sign.
    turns = (
        0 if e.is_wild else turn for e, turn in zip(entries, _TURNS[len(entries)], strict=True)
    )
    ink = look.advanced if spell.advanced else look.basic
    code = card_code.encode(spell.card, art.layout) if look.codes else ""
    prize = place(_reward(spell.clouds, spell.djinn), _SIDE_BORDER, _END_BORDER, corner)
    front = group(
        _frame(look.border, ink, height, corner),
        *(
            place(_medallion(entry, art, ink, look.name_colors), *spot, diameter / 100, turn=turn)
            for entry, spot, turn in zip(entries, spots, turns, strict=True)
        ),
        prize,
        _qr_code(code, height, corner) if code else place(prize, WIDTH, height, turn=180),
        *_small_print(spell, number, code, look.title, table, height),
    )
    if look.size[0] > look.size[1]:
        return place(front, 0, short, short / WIDTH, turn=-90)
    return place(front, 0, 0, short / WIDTH)


@cache
def _laid_out(count: int, height: float) -> tuple[list[Point], float, float]:
    """The middles of the entries, the largest diameter that fits, and the corner pieces' radius."""
    diameter, least = _LARGEST_ENTRY, _CORNER[0] * min(height / HEIGHT, 1) ** 0.5
    while True:
        across = WIDTH / 2 - _SIDE_BORDER - diameter / 2 - _ENTRY_MARGIN
        down = height / 2 - _END_BORDER - diameter / 2 - 2 * _ENTRY_MARGIN
        for arrangement in _ARRANGEMENTS[count]:
            spots = [(WIDTH / 2 + x * across, height / 2 + y * down) for x, y in arrangement]
            corner = min(math.dist(s, (_SIDE_BORDER, _END_BORDER)) for s in spots) - diameter / 2
            pairs = itertools.combinations(spots, 2)
            apart = all(math.dist(a, b) >= diameter + _ENTRY_GAP for a, b in pairs)
            if apart and corner > least:
                return spots, diameter, min(corner - _CORNER_GAP, _CORNER[1])
        diameter -= 0.1


@lru_cache(maxsize=32)
def _frame(border: str, ink: str, height: float, corner: float) -> Group:
    left, top = _SIDE_BORDER, _END_BORDER
    field = rect(left, top, WIDTH - 2 * left, height - 2 * top, 2)
    piece = group(
        Shape(rosette(left, top, corner, _LOBES), GOLD, border, 0.3),
        Shape(rosette(left, top, corner - 0.9, _LOBES), blend(ink, border, 0.3)),
        Shape(beads(left, top, corner * 0.955 - 1.3, _LOBES, 0.3), GOLD),
    )
    stars = lattice(
        WIDTH, height, 8.6, fill=IVORY, ink=blend(SAND, OLD_GOLD, 0.45), dot=blend(ink, IVORY, 0.3)
    )
    return group(
        Shape(rect(0, 0, WIDTH, height), border),
        Shape(field, blend(SAND, IVORY, 0.25)),
        group(stars, piece, place(piece, WIDTH, height, turn=180), clip=field),
        Shape(field, stroke=GOLD, width=0.6),
        shared=True,
    )


def _medallion(entry: Entry, art: CellArt, ink: str, name_colors: bool) -> Group:
    """100 units across, about the origin. It is round, so that no camera takes it for a cell."""
    return group(_rim(ink), _disc(entry, art, name_colors))


@lru_cache(maxsize=8)
def _rim(ink: str) -> Group:
    lobes = Shape(rosette(0, 0, 49.6, 32), GOLD, ink, 0.9)
    return group(lobes, Shape(circle(0, 0, 45.4), blend(ink, "#000000", 0.4)), shared=True)


@lru_cache(maxsize=256)
def _disc(entry: Entry, art: CellArt, name_colors: bool) -> Group:
    parts = [art.disc(entry)]
    if entry.color and art.enrolled and (name_colors or not entry.symbol):
        parts.append(place(name_tag(entry.color), 0, -9))
    return group(centered(group(*parts, clip=circle(50, 50, SIDE / 2)), 0, 0, 88.2), shared=True)


@cache
def _reward(clouds: int, djinn: int) -> Group:
    emblems = reward(clouds, djinn)
    spots = _REWARD_SPOTS[len(emblems)]
    return group(
        Shape(sparkle(0.12, 0.11, 0.06), GOLD),
        *(centered(emblem, *spot) for emblem, spot in zip(emblems, spots, strict=True)),
    )


def _small_print(
    spell: SpellCard, number: int, code: str, title: str, table: int, height: float
) -> list[Part]:
    words = Text("", 0, height - 2.9, _FINE_PRINT, blend(GOLD, IVORY, 0.5), "bold", max_width=29)
    serial = [card_number(number), tr("Advanced") if spell.advanced else tr("Basic")]
    if table:
        serial.append(tr("Table {table}", table=table))
    heading = Text(title, WIDTH / 2, 4.5, 2.7, GOLD, "title", "center", WIDTH - 16)
    parts: list[Part] = [
        replace(words, text=joined(serial, " · "), x=_SIDE_BORDER + 1),
        replace(words, text=code, x=WIDTH - _SIDE_BORDER - 1, align="right", max_width=24),
    ]
    if spell.solvable is False:
        parts.append(Shape(rect(12, 1.8, WIDTH - 24, 3.7, 1.8), RED))
        heading = replace(heading, text=tr("No fold shows this card"), color=WHITE, style="bold")
    return [*parts, heading]


def _qr_code(code: str, height: float, corner: float) -> Group:
    """In the bottom right corner piece."""
    scale = min((corner + _CORNER_GAP) / _CORNER[0], 1)
    inset = scale * (_QR_SIDE + _QR_MARGIN) + max(corner - _CORNER[0], 0) / 3.5
    tile = _QR_SIDE + 2 * _QR_MARGIN
    return place(
        group(
            Shape(rect(-_QR_MARGIN, -_QR_MARGIN, tile, tile, 1.8), IVORY),
            qr_square(code, _QR_SIDE),
        ),
        WIDTH - _SIDE_BORDER - inset,
        height - _END_BORDER - inset,
        scale,
    )
