"""Lessons: the way to a face, as steps with a short sentence each."""

from functools import lru_cache
from itertools import product

from magicfold.fold import Edge, Layer, Lesson, Stacks, Step, View
from magicfold.layout import Layout
from magicfold.solver.face_index import Showing
from magicfold.solver.folding import plain_folds
from magicfold.solver.folding.cloth import Cloth, Stage
from magicfold.solver.folding.geometry import in_rows
from magicfold.solver.lessons import sentences
from magicfold.solver.lessons.starting import start_sentence

_MIRRORED_EDGES: dict[Edge, Edge] = {"left": "right", "right": "left"}


@lru_cache(maxsize=1024)
def lesson(layout: Layout, face: Showing) -> Lesson:
    """The shortest way from the flat carpet, front up, to this face."""
    flat = Cloth.flat((layout.rows, layout.columns))
    stages = _stages(flat, face)
    view = _tops(_stacks(layout, flat))
    steps = []
    cloth = flat
    last = stages[-1].cloth if stages else flat
    if layout.back and {_facing_up(layout, last, s[0]) for s in last.stacks} != set(face.cells):
        stages, cloth = [_mirrored(stage) for stage in stages], flat.mirrored()
        steps.append(Step("turn_over", sentences.TURN_OVER, view, _stacks(layout, cloth)))
        view = steps[-1].after
    for stage in stages:
        steps.append(_step(layout, cloth, view, stage))
        cloth, view = stage.cloth, steps[-1].after
    return Lesson(tuple(steps), view, start_sentence(layout))


def _stages(flat: Cloth, face: Showing) -> list[Stage]:
    via = face.via
    if via.folds is None:
        from magicfold.solver.lessons import tuck_route

        return list(tuck_route.route(flat.shape, face.shape, via.cells))
    stages = []
    cloth = flat
    for move in plain_folds.route(flat.shape, face.shape, via):
        cloth = cloth.folded(move)
        stages.append(Stage(move, cloth))
    return stages


def _mirrored(stage: Stage) -> Stage:
    move = stage.move
    if move:
        move = move._replace(edge=_MIRRORED_EDGES.get(move.edge, move.edge))
    return Stage(move, stage.cloth.mirrored(), stage.is_tuck)


def _step(layout: Layout, before: Cloth, view: View, stage: Stage) -> Step:
    move = stage.move
    if move is None:
        is_rework = stage.cloth.places() == before.places()
        layers = _stacks(layout, stage.cloth, _shifted(before, stage.cloth, is_rework=is_rework))
        sentence = (
            sentences.rework(view, layers)
            if is_rework
            else sentences.pleat(before.places(), stage.cloth.places(), layers)
        )
        return Step("tuck", sentence, view, layers)
    layers = _stacks(layout, stage.cloth, before.flap(move))
    if stage.is_tuck:
        sentence = sentences.slide(move, before.shape, layers)
        return Step("tuck", sentence, view, layers, move.edge, move.depth)
    sentence = sentences.fold(move, before.shape)
    return Step("fold", sentence, view, layers, move.edge, move.depth, move.behind)


def _shifted(before: Cloth, after: Cloth, *, is_rework: bool) -> frozenset[int]:
    """The cells that sink in their stack in a rework, or that turn in a pleat."""
    if is_rework:
        stacks = zip(before.stacks, after.stacks, strict=True)
        return frozenset(
            cell for old, new in stacks for cell in old if new.index(cell) > old.index(cell)
        )
    cells = (cell for stack in after.stacks for cell in stack)
    return frozenset(cell for cell in cells if before.mirroring(cell) != after.mirroring(cell))


def _stacks(layout: Layout, cloth: Cloth, moved: frozenset[int] = frozenset()) -> Stacks:
    layers = _layers(layout)
    stacks = [
        tuple([layers[cell, cloth.mirroring(cell), cell in moved] for cell in stack])
        for stack in cloth.stacks
    ]
    return in_rows(stacks, cloth.shape[1])


@lru_cache(maxsize=8)
def _layers(layout: Layout) -> dict[tuple[int, tuple[bool, bool], bool], Layer]:
    """Every way in which each cell can lie. Making them anew would be half of a lesson's time."""
    cells = range(layout.rows * layout.columns)
    return {
        (cell, (in_x, in_y), moved): _layer(layout, cell, in_x, in_y, moved)
        for cell in cells
        for in_x, in_y, moved in product((False, True), repeat=3)
    }


def _tops(stacks: Stacks) -> View:
    return tuple(tuple(stack[0] for stack in row) for row in stacks)


def _layer(layout: Layout, cell: int, in_x: bool, in_y: bool, moved: bool) -> Layer:
    if layout.back and in_x != in_y:
        # The back is listed as it looks when turned over left to right, so once mirrored in x.
        cell, in_x = layout.behind(cell), not in_x
    return Layer(cell, layout.icons[cell], in_x, in_y, moved)


def _facing_up(layout: Layout, cloth: Cloth, cell: int) -> int:
    return layout.behind(cell) if cloth.shows_back(cell) else cell
