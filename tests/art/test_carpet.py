import contextlib
import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from magicfold.art.artwork.grounds import GROUNDS
from magicfold.art.artwork.own_cells import render_own_carpet
from magicfold.art.drawing.shapes import Drawing
from magicfold.art.drawing.svg import to_png
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import own_carpet
from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError, StorageError
from magicfold.icon import Icon
from magicfold.layout import Layout

LAYOUT = Layout.parse("red camel, blue lamp\nback:\nblue moon, red camel")
SHADES = [(200, 40, 40), (40, 60, 200), (60, 90, 220), (190, 50, 50)]
CARPET = Carpet(
    "Grandma's 양탄자",
    LAYOUT,
    tuple(
        CellPicture(n, n // 2, np.full((16, 16, 3), shade, np.uint8))
        for n, shade in enumerate(SHADES)
    ),
)


def changed(files=None, **fields):
    """The carpet's file, zipped again with other index fields or members."""
    old = zipfile.ZipFile(io.BytesIO(CARPET.to_bytes()))
    members = {name: old.read(name) for name in old.namelist()}
    members["carpet.json"] = json.dumps(json.loads(members["carpet.json"]) | fields)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in (members | (files or {})).items():
            new.writestr(name, content)
    return file.getvalue()


def test_a_saved_carpet_comes_back_the_same(tmp_path):
    CARPET.save(tmp_path / "a.carpet")
    loaded = Carpet.load(tmp_path / "a.carpet")
    assert (loaded, loaded.fingerprint, loaded.to_bytes()) == (
        CARPET,
        CARPET.fingerprint,
        CARPET.to_bytes(),
    )
    assert np.array_equal(loaded.pictures[2].image_rgb, CARPET.pictures[2].image_rgb)
    with pytest.raises(ConflictError):
        CARPET.save(tmp_path / "a.carpet")


def test_the_first_format_still_opens(formats):
    carpet = Carpet.load(formats / "carpet-v1.carpet")
    assert (carpet.name, carpet.layout, carpet.is_own) == (CARPET.name, LAYOUT, False)
    assert [picture.photo for picture in carpet.pictures] == [0, 0, 1, 1]
    assert np.allclose([picture.image_rgb[8, 8] for picture in carpet.pictures], SHADES, atol=3)


def test_the_fingerprint_follows_the_pictures_and_not_the_name():
    assert Carpet("other", LAYOUT, CARPET.pictures).fingerprint == CARPET.fingerprint
    assert Carpet(CARPET.name, LAYOUT, CARPET.pictures[:3]).fingerprint != CARPET.fingerprint


def test_a_cell_with_no_picture_borrows_that_of_its_icon():
    carpet = Carpet("three", LAYOUT, CARPET.pictures[:3])
    assert (carpet.picture(3).cell, CARPET.picture(3).cell) == (0, 3)
    with pytest.raises(MagicfoldError, match="no picture of blue moon"):
        Carpet("two", LAYOUT, CARPET.pictures[:2])


@pytest.mark.slow
def test_the_largest_carpet_from_eight_grainy_photos_fits_in_two_megabytes():
    side = tuple(tuple(Icon(f"c{row}", f"s{column}") for column in range(6)) for row in range(6))
    grain = np.random.default_rng(0).integers(-14, 15, (192, 192, 3))
    original = (own_carpet().pictures[0].image_rgb + grain).clip(0, 255).astype(np.uint8)
    jpeg = CellPicture(0, 0, original).jpeg
    pictures = [CellPicture.from_jpeg(n % 72, n // 36, jpeg) for n in range(8 * 36)]
    data = Carpet("large", Layout(side, side), tuple(pictures)).to_bytes()
    assert len(data) <= 2_000_000 < len(jpeg) * len(pictures)
    assert np.abs(Carpet.from_bytes(data).pictures[-1].image_rgb - original.astype(int)).mean() < 16


@pytest.mark.parametrize(
    ("data", "kind", "code"),
    [
        (b"", MagicfoldError, "empty_file"),
        (b"red camel, blue lamp", MagicfoldError, "not_a_carpet"),
        (changed(format="other"), MagicfoldError, "not_a_carpet"),
        (CARPET.to_bytes()[:900], StorageError, "damaged_carpet"),
        (changed(version=2, pictures=None), StorageError, "newer_version"),
        (changed(layout="red"), StorageError, "damaged_carpet"),
        (changed(pictures=[]), StorageError, "damaged_carpet"),
        (changed({"carpet.json": "[" * 100_000}), StorageError, "damaged_carpet"),
        (changed({"cells/000.jpg": bytes(3_000_000)}), LimitError, "carpet_too_large"),
        (CARPET.to_bytes() + bytes(2_000_000), LimitError, "carpet_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, kind, code):
    with pytest.raises(kind) as caught:
        Carpet.from_bytes(data)
    assert caught.value.code == code


def test_a_missing_file_and_a_damaged_picture_are_refused(tmp_path):
    with pytest.raises(NotFoundError):
        Carpet.load(tmp_path / "gone.carpet")
    with pytest.raises(StorageError, match="cell 0"):
        _ = Carpet.from_bytes(changed({"cells/000.jpg": b"junk"})).pictures[0].image_rgb


def test_a_file_cannot_pass_another_layout_off_as_our_own():
    assert not Carpet.from_bytes(changed(own=True)).is_own


VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=20) | st.just("cells/000.jpg"),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["cell", "photo", "file"]), inner)
    ),
    max_leaves=5,
)


@given(
    st.dictionaries(st.sampled_from(["version", "name", "layout", "pictures"]), VALUES, max_size=2)
)
def test_any_index_is_read_or_refused(fields):
    with contextlib.suppress(MagicfoldError):
        assert Carpet.from_bytes(changed(**fields)).to_bytes()


@given(st.lists(st.tuples(st.integers(-400, 3000), st.integers(0, 255)), min_size=1, max_size=3))
def test_damaged_bytes_never_give_other_pictures(changes):
    data = bytearray(CARPET.to_bytes())
    for position, value in changes:
        data[position % len(data)] = value
    with contextlib.suppress(MagicfoldError):
        assert Carpet.from_bytes(bytes(data)) == CARPET


def test_our_carpet_shows_637_faces():
    assert len(own_carpet().faces()) == 637


def test_the_shipped_pictures_are_those_of_the_vector_art():
    shipped, drawn = own_carpet(), render_own_carpet()
    assert (shipped.is_own, shipped.layout) == (True, drawn.layout)
    for old, new in zip(shipped.pictures, drawn.pictures, strict=True):
        assert np.abs(old.image_rgb - new.image_rgb.astype(int)).mean() < 0.5


def test_our_four_colors_differ_in_gray():
    files = (
        to_png(Drawing(100, 100, (ground,)), width=50, grayscale=True)
        for ground in GROUNDS.values()
    )
    lightness = sorted(
        np.asarray(Image.open(io.BytesIO(file)).convert("L")).mean() for file in files
    )
    assert np.diff(lightness).min() > 20


def test_opening_a_carpet_loads_no_picture_library():
    script = (
        "import sys; from magicfold.api.library.carpets import open_carpet;"
        "open_carpet().fingerprint;"
        "print(sorted({'cv2', 'numpy', 'PIL'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
