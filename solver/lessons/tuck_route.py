"""Turns a tucked flat state into steps that hands can follow.

Besides plain folds, a route has three kinds of step, from easiest to hardest: a flap slides in
between layers; the flaps of a folded bundle trade places, as when the last flap of a carton goes
under the first; several creases close together, as in a pleat.
"""

from functools import cache
from itertools import accumulate, islice, pairwise
from operator import xor
from typing import NamedTuple

from magicfold.solver.folding.cloth import Cloth, Stage
from magicfold.solver.folding.geometry import Shape, folded_lines, moves
from magicfold.solver.folding.layer_order import Creasing, Order
from magicfold.solver.folding.tucks import Pattern, states_showing

# Only their order matters: two slides beat reworking two stacks, and any of these beats a pleat.
_EFFORT_OF_BEHIND = 1
_EFFORT_OF_FOLD = 10
_EFFORT_OF_SLIDE = 100
_EFFORT_PER_REWORKED_STACK = 150
_EFFORT_PER_PLEATED_CREASE = 400
_MOST_REWORKED_STACKS = 2
# On 6×6 the choices run into millions. Past these bounds a lesson is still right, if less neat.
_MOST_GOALS = 12
_MOST_CLOTHS_A_GOAL = 400


class Route(NamedTuple):
    effort: int
    stages: tuple[Stage, ...]


def route(cloth: Shape, shape: Shape, cells: bytes) -> tuple[Stage, ...]:
    """The easiest steps to an arrangement that needs a tuck."""
    states = states_showing(cloth, shape, [[cell] for cell in cells])
    routes = (
        _Goal(cloth, ys, xs, order, reworked).route()
        for ys, xs, _, order in islice(states, _MOST_GOALS)
        for reworked in (0, _MOST_REWORKED_STACKS)
    )
    return min(routes, key=lambda found: found.effort).stages


class _Goal:
    """One flat state to get to: where each row and column lies, and the order of the layers."""

    def __init__(self, shape: Shape, ys: Pattern, xs: Pattern, order: Order, reworked: int) -> None:
        self._shape, self._ys, self._xs, self._order = shape, ys, xs, order
        self._creases = folded_lines(ys) + folded_lines(xs)
        self._most_reworked = reworked
        self._cloths_left = _MOST_CLOTHS_A_GOAL
        self._onward = cache(self._find_onward)

    def route(self) -> Route:
        found = self._onward(Cloth.flat(self._shape))
        assert found is not None, "a flat cloth can always be pleated"
        effort, stages = found
        if stages[-1].cloth.shows_back(0) != self._ends_back_up(0):
            # The face came out underneath, so fold every crease the other way.
            stages = tuple(
                Stage(move and move._replace(behind=not move.behind), cloth.inverted(), is_tuck)
                for move, cloth, is_tuck in stages
            )
        behind = sum(stage.move.behind for stage in stages if stage.move and not stage.is_tuck)
        return Route(effort + _EFFORT_OF_BEHIND * behind, stages)

    def _find_onward(self, cloth: Cloth) -> Route | None:
        """The easiest way on from here, or None if too much already lies in the wrong order."""
        right = self._stacked(cloth)
        wrong = {
            self._place(a[0]) for a, b in zip(cloth.stacks, right.stacks, strict=True) if a != b
        }
        if len(wrong) > self._most_reworked:
            return None
        open_creases = sum(self._creases) - sum(_creases(cloth))
        if not open_creases:
            rework = (Stage(None, right, is_tuck=True),) if wrong else ()
            return Route(_EFFORT_PER_REWORKED_STACK * len(wrong), rework)
        routes = []
        self._cloths_left -= 1
        stages = self._next_stages(cloth, may_slide=not wrong) if self._cloths_left > 0 else []
        for effort, stage in stages:
            if rest := self._onward(stage.cloth):
                routes.append(Route(effort + rest.effort, (stage, *rest.stages)))
        if not wrong:
            pleat = Stage(None, self._stacked(self._closed(cloth)), is_tuck=True)
            routes.append(Route(_EFFORT_PER_PLEATED_CREASE * open_creases, (pleat,)))
        return min(routes, key=lambda found: found.effort, default=None)

    def _next_stages(self, cloth: Cloth, *, may_slide: bool) -> list[tuple[int, Stage]]:
        stages = []
        for move in moves(cloth.shape):
            plain = cloth.folded(move)
            if any(now > later for now, later in zip(_creases(plain), self._creases, strict=True)):
                continue
            stages.append((_EFFORT_OF_FOLD, Stage(move, plain)))
            if may_slide and not move.behind:
                slid = self._stacked(plain)
                if slid != plain and _is_sound(slid):
                    stages.append((_EFFORT_OF_SLIDE, Stage(move, slid, is_tuck=True)))
        return stages

    def _stacked(self, cloth: Cloth) -> Cloth:
        """The cloth with the layers of each stack in the order in which they must end."""

        def depth(cell: int) -> int:
            turns_over_later = cloth.shows_back(cell) != self._ends_back_up(cell)
            return self._order[cell].bit_count() * (1 if turns_over_later else -1)

        return cloth.restacked(depth)

    def _closed(self, cloth: Cloth) -> Cloth:
        """The cloth with all its creases closed, lying so that as little as possible has moved."""
        ys, mirrored_rows = _lying(self._ys, cloth.mirrored_rows)
        xs, mirrored_columns = _lying(self._xs, cloth.mirrored_columns)
        creasing = Creasing(ys, xs)
        stacks = tuple(map(tuple, creasing.stacks))
        return Cloth(self._shape, creasing.shape, stacks, mirrored_rows, mirrored_columns)

    def _place(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self._shape[1])
        return self._ys[row], self._xs[column]

    def _ends_back_up(self, cell: int) -> bool:
        return (sum(divmod(cell, self._shape[1])) + sum(self._place(cell))) % 2 == 1


def _lying(places: Pattern, mirrored_now: frozenset[int]) -> tuple[Pattern, frozenset[int]]:
    """A strip's places and its mirrored cells, whichever way round is nearer to how it lies."""
    flips = accumulate(folded_lines(places), xor, initial=False)
    mirrored = frozenset(index for index, flipped in enumerate(flips) if flipped)
    if 2 * len(mirrored ^ mirrored_now) <= len(places):
        return places, mirrored
    return tuple(max(places) - place for place in places), frozenset(range(len(places))) - mirrored


def _creases(cloth: Cloth) -> list[bool]:
    ys, xs = cloth.places()
    return folded_lines(ys) + folded_lines(xs)


def _is_sound(cloth: Cloth) -> bool:
    creasing = Creasing(*cloth.places())
    facts = [pair for stack in cloth.stacks for pair in pairwise(stack)]
    return creasing.settle(creasing.unsettled(), facts) is not None
