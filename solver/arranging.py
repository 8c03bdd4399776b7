"""Searches for a good layout of some colors and symbols."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from math import exp, lcm
from random import Random
from typing import get_args

from magicfold.abandoning import stop_if_abandoned
from magicfold.card import CARD_SHAPES, Card
from magicfold.deck import Level, level_of
from magicfold.errors import LimitError, MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.solver.decks.difficulty import difficulty, is_advanced
from magicfold.solver.face_index import FaceIndex
from magicfold.solver.folding.geometry import Shape, in_rows
from magicfold.solver.folding.reach import is_small
from magicfold.words import tr, trn

# What it costs for two cells to share a color, and to share a symbol.
_SIDE_BY_SIDE, _IN_ONE_LINE, _CORNER_TO_CORNER = (60.0, 12.0), (2.0, 2.0), (0.5, 0.5)
_SWAPS_A_CELL = 250
_HOT, _COLD = 25.0, 0.3
# How many tidy layouts compete on their cards, and how many faces of a size are looked at.
_RIVALS, _RIVALS_IF_LARGE = 6, 3
_MOST_FACES = 120

# A color's number and a symbol's.
_Pair = tuple[int, int]


def arrange(shape: Shape, colors: Sequence[str], symbols: Sequence[str], *, seed: int) -> Layout:
    """A layout in which no icon repeats, and colors and symbols are used evenly and kept apart.

    Of several such, it takes the one with the most different cards at its scarcest level.
    With no `colors`, the symbols stand alone.
    """
    check_supply(shape, len(colors), len(symbols))
    random = Random(seed)
    names = list(colors) or [""]
    tries = _RIVALS if is_small(shape) else _RIVALS_IF_LARGE
    found = [_annealed(shape, len(names), len(symbols), random) for _ in range(tries)]
    # A color beside itself is the one blemish that no number of cards makes up for.
    fewest = min(clashes for clashes, _ in found)
    layouts = [
        Layout(in_rows([Icon(names[color], symbols[symbol]) for color, symbol in pairs], shape[1]))
        for clashes, pairs in found
        if clashes == fewest
    ]
    return max(layouts, key=card_variety) if len(names) > 1 else layouts[0]


def check_supply(shape: Shape, colors: int, symbols: int) -> None:
    """Refuse numbers of colors and symbols that cannot give each cell an icon of its own."""
    cells, size = shape[0] * shape[1], "{}×{}".format(*shape)
    for count, code, things in (
        (colors, "too_many_colors", trn("{count} color", "{count} colors", colors)),
        (symbols, "too_many_pictures", trn("{count} picture", "{count} pictures", symbols)),
    ):
        if count > cells:
            message = tr(
                "A {size} carpet has {cells} cells, too few for {things}. Make it larger.",
                size=size,
                cells=cells,
                things=things,
            )
            raise LimitError(message, code=code)
    if (needed := -(-cells // max(colors, 1))) > symbols:
        carpet = (
            trn(
                "A {size} carpet in {count} color",
                "A {size} carpet in {count} colors",
                colors,
                size=size,
            )
            if colors
            else tr("A {size} carpet of symbols alone", size=size)
        )
        raise MagicfoldError(
            tr(
                "{carpet} needs at least {needed} pictures, not {symbols}, so that every cell "
                "differs. Add pictures or colors, or make it smaller.",
                carpet=carpet,
                needed=needed,
                symbols=symbols,
            ),
            code="too_few_pictures",
        )


def card_variety(layout: Layout) -> list[int]:
    """How many different puzzles each level has, fewest first.

    It counts the cards with one lone color or symbol: those of full icons depend on the size alone.
    """
    levels: Counter[Level] = Counter(dict.fromkeys(get_args(Level), 0))
    for size in (2, 3, 4):
        stop_if_abandoned()
        table = FaceIndex(layout, CARD_SHAPES[size], tucks=False)
        puzzles = set()
        sample = table.faces[:: -(-len(table.faces) // _MOST_FACES) or 1]
        for face, place, by_color in product(sample, range(size), (True, False)):
            entries = [layout.entry(icon.color, icon.symbol) for icon in table.icons(face)]
            color, symbol = entries[place].color, entries[place].symbol
            entries[place] = layout.entry(color, None) if by_color else layout.entry(None, symbol)
            card = Card(tuple(entries))
            if is_advanced(layout, card) and (faces := table.meeting(card)) not in puzzles:
                puzzles.add(faces)
                levels[level_of(difficulty(table, card, faces))] += 1
    return sorted(levels.values())


def _annealed(shape: Shape, colors: int, symbols: int, random: Random) -> tuple[int, list[_Pair]]:
    """How many neighbors share a color, and the icon of each cell."""
    cells = shape[0] * shape[1]
    pairs = _even_icons(cells, colors, symbols, random)
    near = _near_cells(shape)

    def cost(cell: int) -> float:
        color, symbol = pairs[cell]
        return sum(
            by_color * (pairs[other][0] == color) + by_symbol * (pairs[other][1] == symbol)
            for other, (by_color, by_symbol) in near[cell]
        )

    swaps = _SWAPS_A_CELL * cells
    for swap in range(swaps):
        a, b = random.randrange(cells), random.randrange(cells)
        before = cost(a) + cost(b)
        pairs[a], pairs[b] = pairs[b], pairs[a]
        rise = cost(a) + cost(b) - before
        if rise > 0 and random.random() > exp(-rise / (_HOT * (_COLD / _HOT) ** (swap / swaps))):
            pairs[a], pairs[b] = pairs[b], pairs[a]
    clashes = sum(
        costs == _SIDE_BY_SIDE and pairs[cell][0] == pairs[other][0]
        for cell in range(cells)
        for other, costs in near[cell]
    )
    return clashes // 2, pairs


def _even_icons(cells: int, colors: int, symbols: int, random: Random) -> list[_Pair]:
    """Different icons, in which no color or symbol is used twice more than another."""
    color_order, symbol_order = (random.sample(range(n), n) for n in (colors, symbols))
    # Counting both on together repeats after their least common multiple: then the symbols slip.
    period = lcm(colors, symbols)
    pairs = [
        (color_order[n % colors], symbol_order[(n + n // period) % symbols]) for n in range(cells)
    ]
    random.shuffle(pairs)
    return pairs


def _near_cells(shape: Shape) -> list[list[tuple[int, tuple[float, float]]]]:
    near: list[list[tuple[int, tuple[float, float]]]] = [[] for _ in range(shape[0] * shape[1])]
    for a, b in combinations(range(len(near)), 2):
        down, across = b // shape[1] - a // shape[1], abs(b % shape[1] - a % shape[1])
        if down + across == 1:
            costs = _SIDE_BY_SIDE
        elif down == 0 or across == 0:
            costs = _IN_ONE_LINE
        elif down == across == 1:
            costs = _CORNER_TO_CORNER
        else:
            continue
        near[a].append((b, costs))
        near[b].append((a, costs))
    return near
