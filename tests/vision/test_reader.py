"""All photos here are rendered."""

import io
from collections import Counter

import cv2
import numpy as np
import pytest
from PIL import Image

import magicfold
from magicfold.art.artwork.cell_art import cell_art
from magicfold.art.drawing.shapes import Drawing, Shape, grayed, rect
from magicfold.art.drawing.svg import to_png
from magicfold.art.sheets import cards as card_sheets
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.designs.carpets import Fabric, design
from magicfold.datasets.scenes.folds import photograph, scene
from magicfold.reading import Reading
from magicfold.solver.decks.own_deck import own_deck
from magicfold.vision import reader
from magicfold.vision.identify import gallery
from magicfold.vision.locate.cloths import locate
from magicfold.vision.locate.grid import Grid
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.reader import observe
from magicfold.vision.scene import Box
from magicfold.vision.verify import evidence, looks
from magicfold.vision.verify.decision import Risks, verify
from magicfold.vision.verify.evidence import gather

CARPET = own_carpet()


def read(image_rgb, carpet):
    return magicfold.read(image_rgb, carpet=carpet)


def outcomes(kind, count=6, **options):
    found = Counter()
    for seed in range(count):
        made = photograph(CARPET, seed=seed, kind=kind, size=(640, 480), **options)
        reading = read(made.image_rgb, CARPET)
        if reading.face is None:
            found[reading.reason_code] += 1
        else:
            right = made.face and Counter(made.face.icons) == Counter(reading.face.icons)
            found["right" if right and made.face.shape == reading.face.shape else "wrong"] += 1
    return found


def on_table(*rows, at=(200, 120), cell=110):
    pictures = np.vstack([np.hstack([CARPET.picture(n).image_rgb for n in row]) for row in rows])
    face = cv2.resize(
        pictures, (cell * len(rows[0]), cell * len(rows)), interpolation=cv2.INTER_AREA
    )
    table = Image.new("RGB", (640, 480), (150, 115, 80))
    table.paste(Image.fromarray(face), at)
    return np.array(table)


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (3, 1), (1, 4), (2, 2), (2, 3), (3, 3), (4, 4)])
def test_a_clear_photo_of_any_shape_is_read(shape):
    assert outcomes("studio", 2, shape=shape) == {"right": 2}


@pytest.mark.parametrize(
    "kind",
    [
        "sloppy",
        "steep",
        "far",
        "warm",
        "dim",
        "shadow",
        "wrinkled",
        "fingers",
        "card",
        "neighbour",
        "pinned",
        "palm",
        "board",
        "beside-flat",
        "silk",
        "flash",
        "tight",
    ],
)
def test_a_hard_photo_is_nearly_always_read_and_never_wrong(kind):
    found = outcomes(kind)
    assert found["right"] >= 5
    assert not found["wrong"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "reasons"),
    [
        ("half-cell", {"partial_cell"}),
        ("diagonal", {"partial_cell"}),
        ("token", {"covered_cell", "right"}),  # beside a small token, the icon may still show
        ("cut-off", {"cut_off"}),
        ("card-only", {"card_only"}),
        ("no-carpet", {"no_carpet"}),
        ("hidden", {"hand", "covered_cell"}),
    ],
)
def test_a_cheat_or_an_accident_gets_a_retake_that_names_it(kind, reasons):
    found = outcomes(kind, 12, shape=(2, 2))
    assert sum(found[reason] for reason in reasons) >= 10
    assert not found["wrong"]


@pytest.mark.parametrize(("seed", "blurred"), [(2, False), (20, False), (8, True)])
def test_a_doubtful_face_that_is_a_cards_print_is_called_a_card(seed, blurred):
    made = photograph(CARPET, seed=seed, kind="card-only", size=(640, 480), shape=(2, 2))
    reading = read(made.image_rgb, CARPET)
    assert (reading.reason_code, reading.shape_certain) == ("card_only", False)
    assert ("blurred" in reading.reason) == blurred


def test_one_ornate_cell_is_seldom_taken_for_a_card():
    found = outcomes("studio", 12, shape=(1, 1))
    assert found["right"] >= 11
    assert found["card_only"] <= 1
    assert not found["wrong"]


def test_a_strip_with_its_end_under_a_hand_is_not_read_as_a_shorter_one():
    assert not outcomes("hidden", 16, shape=(1, 3))["wrong"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind", ["row-covered", "row-in-hand", "letterbox", "no-color", "party-light"]
)
@pytest.mark.parametrize("shape", [(2, 2), (1, 3)])
def test_what_cannot_be_seen_is_never_read_wrong(kind, shape):
    assert not outcomes(kind, 8, shape=shape)["wrong"]


@pytest.mark.parametrize("color", [(0, 0, 0), (255, 255, 255), (40, 40, 60)])
def test_a_row_behind_a_bar_is_cut_off(color):
    photo = photograph(CARPET, seed=3, kind="studio", shape=(2, 2), size=(640, 480)).image_rgb
    photo[:, 320:] = color
    assert read(photo, CARPET).reason_code == "cut_off"


def test_a_token_is_named_and_its_cell_may_be_any_icon():
    photo = on_table((0, 1), (4, 5))
    cv2.circle(photo, (255, 175), 42, (20, 150, 140), -1)
    cv2.putText(photo, "D", (238, 192), 0, 1.6, (250, 220, 90), 5)
    reading = read(photo, CARPET)
    assert (reading.reason_code, reading.shape_certain) == ("covered_cell", True)
    assert reading.reason.startswith("A token lies on row 1, column 1.")
    assert len(reading.grid[0][0].candidates) == 16


def test_our_gray_print_is_read_by_its_patterns():
    art = [grayed(cell_art(CARPET).cell(number)) for number in range(16)]
    pngs = (to_png(Drawing(100, 100, (part,)), width=128) for part in art)
    pictures = np.array([Image.open(io.BytesIO(png)).convert("RGB") for png in pngs])
    printed = Fabric(CARPET.layout, pictures, (0,) * 16)
    for seed in range(6):
        made = scene(np.random.default_rng(seed), printed, kind="studio", shape=(2, 2))
        reading = read(made.image_rgb, CARPET)
        assert reading.face, reading.reason
        assert Counter(reading.face.icons) == Counter(made.face.icons)


def test_a_fold_is_read_on_whichever_carpet_it_is_of():
    stranger = design(np.random.default_rng(0))
    pictures = tuple(CellPicture(n, 0, each) for n, each in enumerate(stranger.pictures))
    other = Carpet("other", stranger.layout, pictures)
    fold = observe(on_table((0, 1), (4, 5)), [Box(other), Box(CARPET)]).middle
    assert (fold.place, fold.reading.status) == (1, "ok")


def test_a_table_has_a_reading_for_each_fold_and_none_for_a_flat_carpet():
    flat = np.arange(16).reshape(4, 4).tolist()
    top = [on_table((0, 1), (4, 5), cell=70), on_table(*flat, cell=70)]
    bottom = [on_table((2, 3), cell=70), on_table((8,), (12,), cell=70, at=(200, 200))]
    table = magicfold.judge_table(np.vstack([np.hstack(top), np.hstack(bottom)]), carpet=CARPET)
    readings = [fold.reading for fold in table]
    icons = CARPET.layout.icons
    assert [reading.face.icons for reading in readings] == [
        tuple(icons[cell] for cell in cells) for cells in ((0, 1, 4, 5), (2, 3), (8, 12))
    ]


def test_a_reading_comes_back_from_its_json():
    stored = read(on_table((0, 1), (4, 5)), CARPET).to_json()
    assert Reading.from_json(stored, CARPET.layout).to_json() == stored


def test_a_fingertip_is_a_touch_and_a_shadow_on_a_printed_table_is_not():
    def touched(**options):
        return read(photograph(CARPET, shape=(2, 2), **options).image_rgb, CARPET).touched

    assert sum(touched(seed=seed, kind="fingers", size=(640, 480)) for seed in range(6)) >= 5
    assert not touched(seed=1, size=(1280, 720))


def test_cells_come_row_by_row_with_their_corners():
    reading = read(on_table((0, 1), (4, 5)), CARPET)
    assert reading.face.rows == tuple(row[:2] for row in CARPET.layout.front[:2])
    corners = np.array(reading.cells[1][0].corners_xy) * (640, 480)
    assert corners == pytest.approx(
        np.array([(200, 230), (310, 230), (310, 340), (200, 340)]), abs=7
    )


def test_a_face_that_the_cloth_cannot_show_gets_a_retake():
    assert read(on_table((0, 0), (4, 5)), CARPET).reason_code == "impossible_face"


def test_a_face_at_the_very_edge_of_the_frame_may_go_on_beyond_it():
    assert read(on_table((0, 1), (4, 5), at=(420, 120)), CARPET).reason_code == "cut_off"


def test_a_flat_carpet_in_the_middle_is_not_read_in_place_of_a_fold_far_beside_it():
    flat = on_table(*np.arange(16).reshape(4, 4).tolist(), at=(100, 20))
    bare = np.zeros_like(flat[:, :400]) + flat[0, 0]
    fold = on_table((0, 1), (4, 5), at=(90, 130))[:, :400]
    alone, beside = (
        np.pad(np.hstack([left, flat, bare]), ((200, 200), (0, 0), (0, 0)), "edge")
        for left in (bare, fold)
    )
    assert read(alone, CARPET).face.shape == (4, 4)
    assert read(beside, CARPET).reason_code == "several_carpets"


def test_a_row_that_the_locator_missed_is_no_whole_face():
    photo = Pyramid(on_table((0, 1), (4, 5)))
    located = locate(photo)
    top = Grid(located.grid.corners_xy[:1], located.grid.scores[:1])
    whole, missed = (
        gather(photo, located.look, grid, gallery.gallery_of(CARPET), 4)
        for grid in (located.grid, top)
    )
    assert verify(whole, CARPET.layout, Risks()).status == "ok"
    assert not verify(missed, CARPET.layout, Risks()).shape_certain


def test_a_second_look_serves_every_carpet_and_each_look_is_verified_once(monkeypatch):
    seen, asked, look, ask = [], [], reader.look_closely, evidence.verify
    monkeypatch.setattr(looks, "_IN_DOUBT", (-1, 2))
    monkeypatch.setattr(evidence, "verify", lambda cues: asked.append(1) or ask(cues))
    monkeypatch.setattr(reader, "look_closely", lambda *a, **k: seen.append(1) or look(*a, **k))
    observe(on_table((0, 0), (4, 5)), [Box(CARPET, reads_cards=False)] * 3)
    assert (len(seen), len(asked)) == (1, 6)


def test_of_two_carpets_side_by_side_neither_is_judged():
    left, right = on_table((0,), (4,), at=(110, 120)), on_table((1,), (5,), at=(420, 120))
    assert read(np.hstack([left[:, :320], right[:, 320:]]), CARPET).reason_code == "several_carpets"


@pytest.mark.parametrize("seed", range(4))
def test_a_carpet_of_another_design_asks_for_enrollment(seed):
    rng = np.random.default_rng(seed)
    reading = read(scene(rng, design(rng), kind="studio", shape=(2, 2)).image_rgb, CARPET)
    assert reading.reason_code == "unknown_carpet"
    assert "enroll this carpet first" in reading.reason


@pytest.mark.slow
@pytest.mark.parametrize("spell", own_deck().cards[::4], ids=lambda spell: str(spell.card))
def test_our_printed_card_alone_is_never_taken_for_the_carpet(spell):
    front = card_sheets.card_front(spell, 1, cell_art(CARPET))
    page = Drawing(63.5, 88.9, (Shape(rect(0, 0, 64, 89), "#ffffff"), front))
    table = Image.new("RGB", (640, 480), (110, 85, 60))
    table.paste(Image.open(io.BytesIO(to_png(page, width=240))), (200, 70))
    assert not read(np.array(table.rotate(12, Image.BICUBIC)), CARPET).shape_certain


@pytest.mark.parametrize("size", [(1, 1), (3, 2000), (2000, 3), (40, 40)])
def test_a_picture_of_any_size_gets_a_reading_and_an_overlay(size):
    blank = np.full((*size, 3), 128, np.uint8)
    reading = magicfold.read(blank)
    assert reading.reason_code == "no_carpet"
    assert magicfold.overlay(blank, reading).startswith(b"\x89PNG")


def test_a_damaged_gallery_cache_is_made_again(cache_dir):
    whole = gallery.gallery_of.__wrapped__(CARPET)
    (cached,) = (cache_dir / "galleries").iterdir()
    cached.write_bytes(cached.read_bytes()[:5000])
    assert np.array_equal(gallery.gallery_of.__wrapped__(CARPET).symbol, whole.symbol)
    assert cached.stat().st_size > 5000
