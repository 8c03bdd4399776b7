import zipfile
from collections import Counter

import pytest

from magicfold.solver.face_index import FaceIndex
from magicfold.solver.face_list import list_faces
from magicfold.solver.folding import reach
from magicfold.solver.folding.tabulating import CLOTHS, searched
from tests.solver import reference


def by_cells(faces):
    return {(face.shape, face.cell_numbers): face for face in faces}


@pytest.mark.parametrize(
    ("size", "count", "tucked"),
    [((3, 3), 66, 0), ((3, 4), 187, 0), ((4, 4), 637, 6), ((5, 5), 7607, 734)],
)
def test_the_numbers_of_faces_are_the_known_ones(numbered, size, count, tucked):
    faces = list_faces(numbered(*size))
    assert len(by_cells(faces)) == len(faces) == count
    assert sum(face.folds is None for face in faces) == tucked


def test_most_card_sized_faces_need_exactly_four_folds(numbered):
    card_shapes = [(1, 1), (1, 2), (1, 3), (2, 2)]
    folds = Counter(face.folds for face in list_faces(numbered(4, 4)) if face.shape in card_shapes)
    assert (folds[4], folds.total() - folds[None]) == (302, 422)


@pytest.mark.parametrize("two_sided", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (1, 6), (2, 2), (3, 2), (2, 5), (3, 3), (4, 3)])
def test_folds_layers_and_ways_agree_with_the_reference(numbered, size, two_sided):
    faces = by_cells(list_faces(numbered(*size, two_sided=two_sided)))
    plain = {key: (f.folds, f.layers, f.ways) for key, f in faces.items() if f.folds is not None}
    assert plain == reference.plain_faces(*size, two_sided)


@pytest.mark.parametrize("two_sided", [False, True])
@pytest.mark.parametrize("size", [(1, 6), (2, 3), (4, 2)])
def test_faces_with_tucks_agree_with_the_reference(numbered, size, two_sided):
    faces = list_faces(numbered(*size, two_sided=two_sided))
    assert set(by_cells(faces)) == reference.all_faces(*size, two_sided)


@pytest.mark.slow
def test_the_reference_finds_the_same_square_faces_on_the_full_carpet(numbered):
    ours = {key for key in by_cells(list_faces(numbered(4, 4))) if key[0] == (2, 2)}
    assert ours == reference.all_faces(4, 4, wanted=lambda shape: shape == (2, 2))


@pytest.mark.slow
def test_the_package_holds_what_the_searches_find():
    """The three largest take half a minute; `benchmarks/solver.py --full` compares those."""
    with zipfile.ZipFile(reach.SEARCHES) as archive:
        held = {cloth: archive.read(reach.size_name(cloth)).decode() for cloth in CLOTHS}
    quick = [cloth for cloth in CLOTHS if cloth[0] * cloth[1] <= 25]
    assert [cloth for cloth in quick if held[cloth] != searched(cloth)] == []


@pytest.mark.slow
def test_the_largest_cloths_show_the_same_whichever_way_they_lie(numbered):
    def figures(*size):
        table = FaceIndex(numbered(*size), (2, 2), tucks=True)
        return Counter((face.via.folds, face.via.layers, face.ways) for face in table.faces)

    assert figures(5, 6) == figures(6, 5) != figures(6, 6)
