import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import StorageError
from magicfold.models import loader
from magicfold.models.pixels import UNIT_SQUARE, rotation, transformed
from magicfold.models.quads import REGIONS, corners_of, describe, mirrored_back


def test_the_models_fit_in_ten_megabytes():
    sizes = [path.stat().st_size for path in loader.FOLDER.glob("*.onnx")]
    assert len(sizes) == len(loader.NAMES)
    assert sum(sizes) < 10_000_000


@pytest.mark.parametrize("name", loader.NAMES)
def test_the_version_changes_with_any_net(name, tmp_path, monkeypatch):
    for each in loader.NAMES:
        (tmp_path / f"{each}.onnx").write_bytes(b"weights")
    monkeypatch.setattr(loader, "FOLDER", tmp_path)
    before = loader.model_version.__wrapped__()
    (tmp_path / f"{name}.onnx").write_bytes(b"weighty")
    assert loader.model_version.__wrapped__() != before


def test_the_locator_takes_any_size_and_gives_probabilities():
    maps = loader.locate(np.zeros((96, 160, 3), np.uint8))
    assert maps.shape == (18, 24, 40)
    assert maps[REGIONS].sum(0) == pytest.approx(1, abs=1e-4)


def test_a_cell_embeds_the_same_alone_as_in_a_long_batch():
    cells = np.random.default_rng(0).integers(256, size=(20, 48, 48, 3), dtype=np.uint8)
    together, alone = loader.embed(cells), loader.embed(cells[-1:])
    assert together.symbol[-1] == pytest.approx(alone.symbol[0], abs=1e-4)
    assert np.linalg.norm(together.color, axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("content", [None, b"not a model"])
def test_a_missing_or_damaged_model_says_to_reinstall(content, tmp_path, monkeypatch):
    if content:
        (tmp_path / "locator.onnx").write_bytes(content)
    monkeypatch.setattr(loader, "FOLDER", tmp_path)
    with pytest.raises(StorageError, match="Install magicfold again"):
        loader._session.__wrapped__("locator")


@given(st.floats(0, 7), st.integers(0, 3), st.booleans(), st.integers(0, 99))
def test_an_outline_is_the_same_from_any_corner_and_gives_the_corners_back(
    angle, start, flip, seed
):
    jitter = np.random.default_rng(seed).uniform(-4, 4, (4, 2))
    corners = transformed(rotation(angle), UNIT_SQUARE * 30 + jitter)
    reordered = np.roll(corners[::-1] if flip else corners, start, 0)
    outline, other = describe(np.array([corners, reordered]))
    assert other == pytest.approx(outline, abs=1e-9)
    found = corners_of(corners.mean(0), outline)
    assert any(np.allclose(np.roll(found, shift, 0), corners) for shift in range(4))


@pytest.mark.parametrize("axis", [0, 1])
def test_a_mirrored_cells_outline_turns_back_into_its_own(axis):
    corners = UNIT_SQUARE * 30 + np.random.default_rng(0).uniform(-5, 5, (4, 2))
    sign = np.where(np.arange(2) == axis, -1, 1)

    def maps(corners):
        return np.hstack([0, corners.mean(0), describe(corners[None])[0]])[:, None, None]

    assert mirrored_back(maps(corners * sign), axis) == pytest.approx(maps(corners))
