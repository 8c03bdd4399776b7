"""A slow, plain model of the cloth, sharing no code with the solver, to check it against.

A cloth is rows of stacks, each top layer first. A layer is (cell, whether its back is up).
"""

from collections import Counter, namedtuple
from itertools import combinations, permutations, product

Spot = namedtuple("Spot", "place depth back_up")
Join = namedtuple("Join", "cells axis line is_crease")


def flat(rows, columns):
    return tuple(tuple(((y * columns + x, False),) for x in range(columns)) for y in range(rows))


def flipped(stack):
    return tuple((cell, not back_up) for cell, back_up in reversed(stack))


def turned_over(cloth):
    return tuple(tuple(flipped(stack) for stack in reversed(row)) for row in cloth)


def transposed(cloth):
    return tuple(zip(*cloth, strict=True))


def fold(cloth, edge, count, behind):
    """Turn `count` columns or rows at one edge over the rest, or behind it."""
    if edge in ("top", "bottom"):
        sideways = "left" if edge == "top" else "right"
        return transposed(fold(transposed(cloth), sideways, count, behind))
    if edge == "right":
        folded = fold(tuple(row[::-1] for row in cloth), "left", count, behind)
        return tuple(row[::-1] for row in folded)
    rows = []
    for row in cloth:
        flap, base = [flipped(stack) for stack in reversed(row[:count])], list(row[count:])
        width = max(len(flap), len(base))
        flap, base = flap + [()] * (width - len(flap)), base + [()] * (width - len(base))
        rows.append(tuple(b + f if behind else f + b for f, b in zip(flap, base, strict=True)))
    return tuple(rows)


def every_fold(cloth):
    for edge, size in (("left", len(cloth[0])), ("top", len(cloth))):
        for count, behind in product(range(1, size), (False, True)):
            yield fold(cloth, edge, count, behind)


def face_of(cloth, columns, cell_count, two_sided):
    """The shape, short side first, and the sorted numbers of the cells on top."""
    numbers = []
    for cell, back_up in (stack[0] for row in cloth for stack in row):
        y, x = divmod(cell, columns)
        behind = cell_count + y * columns + (columns - 1 - x)
        numbers.append(behind if two_sided and back_up else cell)
    return tuple(sorted((len(cloth), len(cloth[0])))), tuple(sorted(numbers))


def plain_faces(rows, columns, two_sided=False):
    """For each face: its fewest folds, the least thickness with those, and its number of ways."""
    best, ways = {}, Counter()
    level, folds = Counter([flat(rows, columns)]), 0
    while level:
        following = Counter()
        for cloth, count in level.items():
            layers = max(len(stack) for row in cloth for stack in row)
            for side in (cloth, turned_over(cloth)):
                face = face_of(side, columns, rows * columns, two_sided)
                best[face] = min(best.get(face, (folds, layers)), (folds, layers))
                ways[face] += count
            for folded in every_fold(cloth):
                following[folded] += count
        level, folds = following, folds + 1
    # With one side to start from, a way counts for the face that it leaves on top.
    return {face: (*best[face], ways[face] if two_sided else ways[face] // 2) for face in best}


def is_sound(cloth, columns):
    """Whether these stacks are a cloth that is not torn and does not pass through itself.

    Cells that are left out are ignored, so a part of a cloth can be checked too.
    """
    where = {
        cell: Spot((y, x), depth, back_up)
        for y, row in enumerate(cloth)
        for x, stack in enumerate(row)
        for depth, (cell, back_up) in enumerate(stack)
    }
    joins = []
    for a in where:
        for b, axis in ((a + 1, 1), (a + columns, 0)):
            if b in where and (axis == 0 or b % columns):
                steps = [abs(where[a].place[i] - where[b].place[i]) for i in (axis, 1 - axis)]
                is_crease = where[a].back_up != where[b].back_up
                if steps != [0 if is_crease else 1, 0]:
                    return False
                joins.append(Join((a, b), axis, divmod(a, columns)[axis], is_crease))
    return not any(_cross(one, other, where) for one, other in combinations(joins, 2))


def _cross(one, other, where):
    # The cloth's even lines lie on one side of a stack, and its odd lines on the other.
    if one.axis != other.axis or (one.line - other.line) % 2:
        return False
    if other.is_crease:
        one, other = other, one
    for (a, b), (c, d) in product(permutations(one.cells), permutations(other.cells)):
        if where[a].place != where[c].place:
            continue
        c_is_inside = where[a].depth < where[c].depth < where[b].depth
        if other.is_crease:
            low, high = sorted((where[a].depth, where[b].depth))
            crosses = c_is_inside and not low < where[d].depth < high
        elif one.is_crease:
            crosses = c_is_inside
        else:
            crosses = where[a].depth < where[c].depth and where[b].depth > where[d].depth
        if crosses:
            return True
    return False


def _strips(size):
    """Each way to crease a strip, as (place, is turned) for every cell."""
    for creases in product((False, True), repeat=size - 1):
        cells = [(0, False)]
        for creased in creases:
            place, turned = cells[-1]
            cells.append(
                (place, not turned) if creased else (place + (-1 if turned else 1), turned)
            )
        lowest = min(place for place, _ in cells)
        yield [(place - lowest, turned) for place, turned in cells]


def flat_states(rows, columns, wanted=lambda shape: True):
    """Every flat state, tucks included: put each cell at every depth, and keep what is sound."""
    for down, across in product(_strips(rows), list(_strips(columns))):
        height, width = max(down)[0] + 1, max(across)[0] + 1
        if not wanted(tuple(sorted((height, width)))):
            continue
        cloths = [(((),) * width,) * height]
        for cell, ((y, y_turned), (x, x_turned)) in enumerate(product(down, across)):
            layer = (cell, y_turned != x_turned)
            grown = (
                _inserted(cloth, y, x, depth, layer)
                for cloth in cloths
                for depth in range(len(cloth[y][x]) + 1)
            )
            cloths = [cloth for cloth in grown if is_sound(cloth, columns)]
        yield from cloths


def _inserted(cloth, y, x, depth, layer):
    rows = [list(row) for row in cloth]
    rows[y][x] = (*rows[y][x][:depth], layer, *rows[y][x][depth:])
    return tuple(map(tuple, rows))


def all_faces(rows, columns, two_sided=False, wanted=lambda shape: True):
    return {
        face_of(side, columns, rows * columns, two_sided)
        for cloth in flat_states(rows, columns, wanted)
        for side in (cloth, turned_over(cloth))
    }


def djinn_needed(icons, entries):
    """By the rulebook, for a face of the right shape; None if no number of Djinn would do."""
    demands = [entry for entry in entries if entry.color or entry.symbol]
    most_met = max(
        sum(
            entry.color in (None, icon.color) and entry.symbol in (None, icon.symbol)
            for entry, icon in zip(demands, order, strict=True)
        )
        for order in permutations(icons, len(demands))
    )
    return None if demands and not most_met else len(demands) - most_met
