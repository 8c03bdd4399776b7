"""Spell cards at poker size, nine to a sheet, with their backs."""

import itertools
from collections.abc import Sequence
from functools import cache

import segno

from magicfold import card_code
from magicfold.art.artwork.cell_art import SIDE, CellArt, name_tag
from magicfold.art.artwork.emblems import centered, emblem_row, reward
from magicfold.art.artwork.palette import (
    DEEP_TEAL,
    GOLD,
    HAIRLINE,
    INK,
    IVORY,
    MUTED,
    NIGHT,
    OLD_GOLD,
    PAPER,
    PURPLE,
    RED,
    SKY,
    WHITE,
)
from magicfold.art.artwork.symbols import SYMBOLS
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Shape,
    Text,
    blend,
    circle,
    group,
    line,
    place,
    rect,
    star,
)
from magicfold.art.sheets.margins import Paper, cut_marks
from magicfold.card import Card
from magicfold.deck import SpellCard

WIDTH, HEIGHT = 63.5, 88.9
PER_SHEET = 9
_ACROSS = 3
_BLEED = 2.0
_INSET = 3.0
_QR_SIDE = 17.5  # as large as the card allows: it must be read from an arm's length
_ENTRY_SIDES = {1: 36.0, 2: 24.6, 3: 16.4, 4: 20.2}
_ENTRY_GAP = 1.8


def card_front(spell: SpellCard, number: int, art: CellArt, *, name_colors: bool = False) -> Group:
    """The reward, the entries, and the code that names the card, as text and as a QR code."""
    accent = PURPLE if spell.advanced else DEEP_TEAL
    frame = rect(_INSET, _INSET, WIDTH - 2 * _INSET, HEIGHT - 2 * _INSET, 3)
    banner = f"M0 0L{WIDTH} 0L{WIDTH} 14.4Q{WIDTH / 2} 19.6 0 14.4Z"
    code = card_code.encode(spell.card, art.layout)
    qr_left, qr_top, room = WIDTH - _INSET - 3 - _QR_SIDE, HEIGHT - _INSET - 3 - _QR_SIDE, 30
    entries, width, height = entry_tiles(spell.card, art, name_colors=name_colors)
    if spell.solvable is False:
        remark = Text("No fold shows this card", 6.4, 78.2, 2.5, RED, "bold", max_width=room)
    else:
        remark = Text(f"No. {number}", 6.4, 78.2, 2.9, MUTED)
    return group(
        Shape(frame, PAPER),
        group(
            Shape(banner, blend(accent, SKY, 0.12), GOLD, 0.9),
            Shape("".join(star(x, 9.2, 1.9, 0.6, 4) for x in (8, WIDTH - 8)), GOLD),
            clip=frame,
        ),
        Shape(frame, stroke=accent, width=0.6),
        emblem_row(reward(spell.clouds, spell.djinn), WIDTH / 2, 9.8, 11.6, 42),
        place(entries, (WIDTH - width) / 2, 40.3 - height / 2),
        Shape(line((6.4, 66.2), (qr_left - 4, 66.2)), stroke=OLD_GOLD, width=0.25),
        Text("Advanced" if spell.advanced else "Basic", 6.4, 73.2, 5, accent, "title"),
        remark,
        Text(code, 6.4, 82.8, 2.9, INK, "bold", max_width=room),
        place(_qr_code(code), qr_left, qr_top, _QR_SIDE),
        shared=True,
    )


def entry_tiles(
    card: Card, art: CellArt, *, name_colors: bool = False, pale: bool = False
) -> tuple[Group, float, float]:
    """The entries in the shape of the face that they ask for, and its width and height."""
    rows, columns = card.shape
    side, tile = _ENTRY_SIDES[len(card.entries)], rect(0, 0, SIDE, SIDE, 6)
    tiles = []
    for index, entry in enumerate(card.entries):
        picture: list[Part] = [
            group(art.entry(entry, pale=pale), clip=tile),
            Shape(tile, None, INK, 30 / side),
        ]
        if entry.color and art.enrolled and not pale and (name_colors or not entry.symbol):
            picture.append(name_tag(entry.color))
        row, column = divmod(index, columns)
        x, y = column * (side + _ENTRY_GAP), row * (side + _ENTRY_GAP)
        tiles.append(place(group(*picture), x, y, side / SIDE))
    pitch = side + _ENTRY_GAP
    return group(*tiles), columns * pitch - _ENTRY_GAP, rows * pitch - _ENTRY_GAP


def card_sheets(
    fronts: Sequence[Group], paper: Paper, *, backs: bool, table: int | None = None
) -> list[Drawing]:
    """Each sheet's fronts, then its backs, placed to meet them when it turns on its long edge."""
    xs = [(paper.width - _ACROSS * WIDTH) / 2 + n * WIDTH for n in range(_ACROSS + 1)]
    ys = [(paper.height - _ACROSS * HEIGHT) / 2 + n * HEIGHT for n in range(_ACROSS + 1)]
    spots = [(x, y) for y in ys[:-1] for x in xs[:-1]]
    # Marks which deck a stray card belongs to.
    marks = [Text(f"Table {table}", 36, 78.2, 2.5, MUTED, align="right")] if table else []
    pages = []
    for start in range(0, len(fronts), PER_SHEET):
        laid = list(zip(fronts[start : start + PER_SHEET], spots, strict=False))
        outline = Shape(rect(0, 0, WIDTH, HEIGHT), stroke=HAIRLINE, width=0.1)
        cards = (place(group(outline, front, *marks), x, y) for front, (x, y) in laid)
        bookmark = "" if start else "Spell cards" + (f", table {table}" if table else "")
        pages.append(paper.page(*cards, cut_marks(xs, ys), bookmark=bookmark))
        if backs:
            behind = [(paper.width - x - WIDTH, y) for _, (x, y) in laid]
            grounds = (
                rect(x - _BLEED, y - _BLEED, WIDTH + 2 * _BLEED, HEIGHT + 2 * _BLEED)
                for x, y in behind
            )
            pages.append(
                paper.page(
                    Shape("".join(grounds), NIGHT), *(place(_card_back(), *at) for at in behind)
                )
            )
    return pages


def _qr_code(code: str) -> Group:
    """In a square of side 1, with a white margin outside it."""
    modules = segno.make(code, error="m", micro=False).matrix
    bars = []
    for y, row in enumerate(modules):
        x = 0
        for dark, run in itertools.groupby(row):
            length = len(list(run))
            if dark:
                bars.append(rect(x, y, length, 1))
            x += length
    count = len(modules)
    code_art = group(
        Shape(rect(-2.6, -2.6, count + 5.2, count + 5.2, 2), WHITE), Shape("".join(bars), "#000000")
    )
    return place(code_art, 0, 0, 1 / count)


@cache
def _card_back() -> Group:
    x, y = WIDTH / 2, HEIGHT / 2
    field = rect(6, 6, WIDTH - 12, HEIGHT - 12, 2)
    spots = [(x + 8.6 * across, y + 8.6 * down) for across in range(-3, 4) for down in range(-5, 6)]
    lattice = "".join(star(*spot, 4.3, 3.29, 8) for spot in spots)
    return group(
        group(
            Shape(lattice, blend(NIGHT, PURPLE, 0.75), blend(PURPLE, GOLD, 0.25), 0.2),
            Shape("".join(circle(*spot, 0.5) for spot in spots), GOLD),
            clip=field,
        ),
        Shape(field, stroke=GOLD, width=0.6),
        Shape(rect(4.7, 4.7, WIDTH - 9.4, HEIGHT - 9.4, 3), stroke=GOLD, width=0.2),
        Shape(star(x, y, 24, 18.37, 8), NIGHT, GOLD, 0.7),
        Shape(star(x, y, 21.8, 16.68, 8), DEEP_TEAL, IVORY, 0.2),
        centered(SYMBOLS["lamp"], x, y, 30),
        shared=True,
    )
