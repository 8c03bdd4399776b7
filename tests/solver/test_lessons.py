import pytest

from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.face_index import face_table
from magicfold.solver.folding.geometry import shapes
from magicfold.solver.lessons.steps import lesson
from magicfold.solver.solution import solve
from tests.solver import reference


def every_face(layout):
    for shape in shapes((layout.rows, layout.columns)):
        yield from face_table(layout, shape, tucks=True).faces


def as_reference(layers, layout):
    def layer_of(layer):
        if layout.back is None:
            return layer.cell, layer.mirrored_x != layer.mirrored_y
        back_up = layer.cell >= layout.rows * layout.columns
        return layout.behind(layer.cell) if back_up else layer.cell, back_up

    return tuple(tuple(tuple(map(layer_of, stack)) for stack in row) for row in layers)


def unordered(cloth):
    return [[set(stack) for stack in row] for row in cloth]


def replay(way, layout):
    """Follow the steps on the reference cloth, checking each against what its picture shows."""
    cloth = reference.flat(layout.rows, layout.columns)
    for step in way.steps:
        tops = as_reference([[[layer] for layer in row] for row in step.before], layout)
        assert tops == tuple(tuple(stack[:1] for stack in row) for row in cloth)
        pictured = as_reference(step.layers, layout)
        if step.kind == "turn_over":
            assert pictured == reference.turned_over(cloth)
        elif step.kind == "fold":
            assert pictured == reference.fold(cloth, step.edge, step.count, step.behind)
            assert step.edge in step.sentence
            assert step.sentence.endswith("behind." if step.behind else "over.")
        elif step.edge:
            folded = reference.fold(cloth, step.edge, step.count, behind=False)
            assert unordered(pictured) == unordered(folded)
        if step.kind == "tuck":
            assert reference.is_sound(pictured, layout.columns)
        cloth = pictured
    assert sum(len(stack) for row in cloth for stack in row) == layout.rows * layout.columns
    return cloth


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "two_sided"), [((4, 4), False), ((4, 4), True), ((3, 5), False), ((6, 2), True)]
)
def test_every_lesson_replays_to_its_face(numbered, size, two_sided):
    layout = numbered(*size, two_sided=two_sided)
    for face in every_face(layout):
        way = lesson(layout, face)
        cloth = replay(way, layout)
        shown = reference.face_of(cloth, size[1], size[0] * size[1], two_sided)
        assert (
            shown == (face.shape, tuple(sorted(face.cells))) == (way.face.shape, way.cell_numbers)
        )
        assert way.folds == face.via.folds
        if way.folds is not None:
            assert max(len(stack) for row in cloth for stack in row) == face.via.layers


@pytest.mark.slow
def test_a_carpet_with_one_side_never_has_to_be_turned_over():
    steps = [step for face in every_face(OWN_LAYOUT) for step in lesson(OWN_LAYOUT, face).steps]
    assert {step.kind for step in steps} == {"fold", "tuck"}


def test_the_pinwheel_is_taught_like_closing_a_carton():
    way = solve(OWN_LAYOUT, OWN_LAYOUT.card("blue lamp, blue camel, purple lamp, purple camel"))
    assert [step.kind for step in way.steps] == ["fold"] * 4 + ["tuck"]
    assert "the purple lamp shows in place of the red palace" in way.steps[-1].sentence
    assert [len(stack) for row in way.to_json()["steps"][-1]["layers"] for stack in row] == [4] * 4


def test_a_step_says_where_its_line_runs():
    lines = {
        (step.edge, step.count, len(step.before), len(step.before[0])): (step.axis, step.line)
        for face in every_face(OWN_LAYOUT)
        for step in lesson(OWN_LAYOUT, face).steps
    }
    assert lines["right", 1, 4, 4] == ("vertical", 3)
    assert lines["top", 2, 4, 4] == ("horizontal", 2)
    assert lines["bottom", 1, 3, 4] == ("horizontal", 2)
