from collections import Counter

import pytest

from magicfold.solver.face_index import FaceIndex
from magicfold.solver.face_list import list_faces
from magicfold.solver.folding import fold_cache, reach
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


def test_the_reference_finds_the_same_square_faces_on_the_full_carpet(numbered):
    ours = {key for key in by_cells(list_faces(numbered(4, 4))) if key[0] == (2, 2)}
    assert ours == reference.all_faces(4, 4, wanted=lambda shape: shape == (2, 2))


def forget_searches():
    reach.by_plain_folds.cache_clear()
    reach._search.cache_clear()


def test_a_large_search_is_read_back_from_disk(numbered, cache_dir, monkeypatch):
    forget_searches()
    first = FaceIndex(numbered(6, 3), (2, 2), tucks=False).faces
    forget_searches()
    monkeypatch.setattr(reach, "_search", lambda cloth: pytest.fail("searched again"))
    assert FaceIndex(numbered(6, 3), (2, 2), tucks=False).faces == first


def test_a_damaged_cache_is_worked_out_again(numbered, cache_dir):
    forget_searches()
    first = FaceIndex(numbered(6, 3), (2, 2), tucks=False).faces
    for file in cache_dir.rglob("6x3-*"):
        file.write_bytes(file.read_bytes().replace(b",4,", b",3,"))
    assert fold_cache.load((6, 3), (2, 2), "plain") is None
    forget_searches()
    assert FaceIndex(numbered(6, 3), (2, 2), tucks=False).faces == first


def test_a_cache_folder_that_cannot_be_written_does_no_harm(numbered, tmp_path, monkeypatch):
    expected = list_faces(numbered(6, 3))
    (tmp_path / "file").touch()
    monkeypatch.setenv("MAGICFOLD_CACHE", str(tmp_path / "file" / "cache"))
    forget_searches()
    assert list_faces(numbered(6, 3)) == expected
