from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.designs.carpets import design
from magicfold.datasets.icon_sets import ICON_SETS
from magicfold.datasets.render.real import RealPixels
from magicfold.datasets.scenes.folds import KINDS, photograph, scene
from magicfold.datasets.scenes.home import HomeStaging
from magicfold.models.pixels import to_square, turned
from magicfold.models.regions import Region
from magicfold.solver.proof import can_show


def rendered(seed, **options):
    rng = np.random.default_rng(seed)
    cloth = design(rng)
    return cloth, scene(rng, cloth, size=(256, 224), **options)


def test_a_seed_fixes_the_scene():
    first, again, other = (rendered(seed)[1].image_rgb for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("kind", [*KINDS, "flat", "scan", "studio"])
def test_every_kind_renders_with_a_face_unless_it_wants_a_retake(kind):
    _, made = rendered(3, kind=kind)
    assert made.image_rgb.shape == (224, 256, 3)
    assert (made.face is None) == (made.expect == "retake")


def test_labelled_faces_are_ones_that_the_solver_can_fold():
    carpet = own_carpet()
    faces = [photograph(carpet, seed=n, kind="plain", size=(128, 128)).face for n in range(25)]
    assert len(set(faces)) > 20
    assert all(can_show(carpet.layout, face) for face in faces)


@pytest.mark.parametrize("kind", ["half-cell", "diagonal", "card-only", "no-carpet"])
def test_a_cheat_is_labelled_a_retake(kind):
    labels = Counter(rendered(seed, kind=kind)[1].expect for seed in range(8))
    assert labels["retake"] >= 7
    assert not labels["read"]


@pytest.mark.parametrize("share", [0.35, 0.5, 0.67, 0.72])
def test_a_piece_that_is_no_cell_and_no_sliver_is_labelled_a_retake(monkeypatch, share):
    lay = HomeStaging.lay_cloth

    def with_one_cut(*given):
        first, *others = sorted(lay(*given), key=lambda piece: -piece.share)
        return [replace(first, share=share), *others]

    monkeypatch.setattr(HomeStaging, "lay_cloth", with_one_cut)
    assert rendered(0, kind="studio", shape=(1, 2))[1].expect == "retake"


@pytest.mark.parametrize("seed", range(5))
def test_corners_cut_out_the_labelled_cell_upright(seed):
    cloth, made = rendered(seed, kind="studio", shape=(2, 2))
    assert len(made.cells) == 4
    for cell in made.cells:
        cut = cv2.warpPerspective(made.image_rgb, to_square(cell.corners_xy, 24), (24, 24))
        picture = cv2.resize(cloth.pictures[cell.cell], (24, 24), interpolation=cv2.INTER_AREA)
        fits = [
            cv2.matchTemplate(turned(picture, turn), cut[4:-4, 4:-4], cv2.TM_CCOEFF_NORMED).max()
            for turn in range(8)
        ]
        assert fits[0] > max(0.6, max(fits) - 0.05)
        x, y = cell.corners_xy.mean(0).astype(int)
        assert made.regions[y, x] == Region.FACE


def test_the_art_of_the_test_carpets_stays_out_and_every_set_is_credited(root):
    card = (root / "models" / "MODEL_CARD.md").read_text(encoding="utf-8")
    for icon_set in ICON_SETS:
        assert not icon_set.name.startswith(("noto", "fluent", "game-icons"))
        assert f"`{icon_set.name}`" in card


@pytest.fixture
def textures(tmp_path):
    rng, mask = np.random.default_rng(0), np.zeros((40, 40), np.uint8)
    mask[8:, 14:26] = 255
    for stem in ("surfaces/oak", "fabric/garment", "fabric/wrinkle", "hands/own"):
        (tmp_path / stem).parent.mkdir(exist_ok=True)
        for number in range(7):
            picture = rng.integers(256, size=(40, 40, 3), dtype=np.uint8)
            cv2.imwrite(str(tmp_path / f"{stem}-{number}.jpg"), picture)
            cv2.imwrite(str(tmp_path / f"hands/own-{number}-mask.png"), mask)
    return tmp_path


def test_each_real_photo_belongs_to_one_split(textures):
    splits = [RealPixels(textures, split) for split in ("train", "calibration", "test")]
    used = [p for real in splits for p in real.surfaces + real.things + real.wrinkles + real.hands]
    assert sorted(used) == sorted(textures.glob("*/*.jpg"))
    with pytest.raises(ValueError, match="lacks surfaces"):
        RealPixels(textures / "hands")


def test_real_pixels_reach_the_photo_and_a_real_hand_is_labelled(textures):
    real, drawn = (
        [rendered(seed, kind="row-in-hand", real=pixels)[1] for seed in range(3)]
        for pixels in (RealPixels(textures), RealPixels())
    )
    assert not any(map(np.array_equal, *([s.image_rgb for s in each] for each in (real, drawn))))
    assert all((made.regions[made.hidden] == Region.HAND).any() for made in real)


def test_a_row_under_a_mat_is_part_of_the_face_and_a_card_beneath_hides_nothing():
    under, on_card = (rendered(1, kind=k, shape=(2, 2))[1] for k in ("row-under-mat", "on-card"))
    assert (under.face.shape, under.expect) == ((2, 2), "read-or-retake")
    assert sorted(round(cell.covered) for cell in under.cells) == [0, 0, 1, 1]
    assert (on_card.regions == Region.CARD).any()
    assert not on_card.hidden.any()
