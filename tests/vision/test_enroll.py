from collections import Counter

import cv2
import numpy as np
import pytest

import magicfold
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.errors import LimitError, MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.models.loader import embed
from magicfold.models.pixels import turned
from magicfold.vision.enroll import flat
from magicfold.vision.identify.gallery import gallery_of, shrunk
from magicfold.vision.identify.identity import identify
from magicfold.vision.locate.grid import Grid, ideal_corners

OURS = own_carpet()
LAYOUT = OURS.layout
FRONT = np.array(LAYOUT.front, object)


def layout(front, back=None):
    return Layout(front.tolist(), None if back is None else back.tolist())


def scan(icons):
    cells = [[OURS.picture(icon).image_rgb for icon in row] for row in icons]
    whole = np.vstack([np.hstack(row) for row in cells])
    return cv2.resize(whole, (120 * len(icons[0]), 120 * len(icons)), interpolation=cv2.INTER_AREA)


def on_table(icons):
    return cv2.copyMakeBorder(scan(icons), *[90] * 4, cv2.BORDER_CONSTANT, value=(150, 115, 80))


def names_are_right(carpet):
    """Every enrolled picture is, by our own carpet's pictures, the icon that it was filed under."""
    assert len(carpet.pictures) >= carpet.layout.rows * carpet.layout.columns
    for picture in carpet.pictures:
        (seen,) = identify(shrunk(picture.image_rgb)[None], gallery_of(OURS)).likeliest
        assert seen == carpet.layout.icons[picture.cell]


@pytest.mark.parametrize("seed", range(3))
def test_a_tilted_wrinkled_photo_enrolls_a_carpet_that_reads_folds(seed):
    spread = photograph(OURS, seed=seed, kind="flat", size=(700, 900))
    carpet = magicfold.enroll(spread.image_rgb, layout=LAYOUT).carpet
    fold = photograph(OURS, seed=seed, shape=(2, 2), size=(640, 480))
    assert Counter(magicfold.read(fold.image_rgb, carpet=carpet).face.icons) == Counter(
        fold.face.icons
    )
    assert len(carpet.to_bytes()) < 2_000_000


@pytest.mark.parametrize("turn", [0, 1, 6])
def test_a_scan_is_named_whichever_way_round_it_lies(turn):
    done = magicfold.enroll(turned(scan(FRONT), turn), layout=LAYOUT)
    assert (done.carpet.layout, done.warnings) == (LAYOUT, ())
    names_are_right(done.carpet)


@pytest.mark.parametrize("swap", [(0, 1), (2, 9), (5, 15)])
def test_a_layout_with_two_cells_swapped_fits_no_way_round(swap):
    wrong = FRONT.copy()
    wrong.flat[list(swap)] = FRONT.flat[list(swap[::-1])]
    with pytest.raises(MagicfoldError, match="no way round"):
        magicfold.enroll(on_table(FRONT), layout=layout(wrong))


def test_a_symbol_that_hardly_shows_on_one_color_does_not_refuse_the_layout():
    photo = on_table(FRONT)
    cell = photo[90:210, 90:210]
    cell[:] = cv2.GaussianBlur(cell, None, 7)
    assert magicfold.enroll(photo, layout=LAYOUT).carpet.layout == LAYOUT


def test_a_layout_of_another_size_is_refused():
    with pytest.raises(MagicfoldError, match="4×4 cells show, but the carpet has 3×4"):
        magicfold.enroll(on_table(FRONT), layout=layout(FRONT[:3]))


def test_hues_decide_between_ways_that_the_pattern_allows():
    diagonal = np.array(
        [[Icon(color, "moon") for color in np.roll(LAYOUT.colors, n)] for n in range(4)]
    )
    names_are_right(magicfold.enroll(on_table(diagonal[::-1]), layout=layout(diagonal)).carpet)


def test_different_namings_that_remain_are_offered_and_can_be_chosen():
    table = np.array(
        [[Icon(color, symbol) for symbol in LAYOUT.symbols] for color in LAYOUT.colors]
    )
    photo = on_table(table[:, ::-1])
    with pytest.raises(magicfold.AmbiguousOrientation) as asked:
        magicfold.enroll(photo, layout=layout(table))
    assert asked.value.choices == ("front", "back")
    assert asked.value.preview_png.startswith(b"\x89PNG")
    names_are_right(magicfold.enroll(photo, layout=layout(table), orientation="Back").carpet)


def test_with_no_layout_each_symbol_is_named_once():
    found = magicfold.survey(on_table(FRONT))
    assert found.colors == tuple(dict.fromkeys(icon.color for icon in LAYOUT.icons))
    symbols = list(dict.fromkeys(icon.symbol for icon in LAYOUT.icons))
    assert magicfold.enroll(on_table(FRONT), symbols=symbols).carpet.layout == LAYOUT
    with pytest.raises(MagicfoldError, match="4 different symbols, but 3 were named"):
        found.layout(symbols[:3])


def test_two_names_for_one_picture_get_a_warning():
    twins, named = FRONT.copy(), FRONT.copy()
    twins[3, 3], named[3, 3] = FRONT[0, 0], Icon(FRONT[0, 0].color, "twin")
    (warning,) = magicfold.enroll(on_table(twins), layout=layout(named)).warnings
    assert "hard to tell apart" in warning
    assert str(named[3, 3]) in warning


def test_more_photos_add_the_venues_light_and_confirm_the_back():
    warm = cv2.transform(on_table(np.rot90(FRONT)), np.diag([1.0, 0.85, 0.65]))
    photos = [on_table(FRONT), warm, on_table(FRONT[:, ::-1]), on_table(FRONT[:, [0, 1, 3]])]
    carpet = magicfold.enroll(photos, layout=LAYOUT).carpet
    assert (carpet.layout, len(carpet.pictures)) == (LAYOUT, 48)
    names_are_right(carpet)


def test_a_folded_column_finds_how_another_back_lies_behind_the_front():
    back = np.roll(FRONT, 5)
    folded = np.hstack([FRONT[:, :2], back[:, :1]])
    symbols = list(dict.fromkeys(icon.symbol for icon in LAYOUT.icons))
    photos = [on_table(FRONT), on_table(np.rot90(back)), on_table(folded)]
    assert magicfold.enroll(photos, symbols=symbols).carpet.layout == layout(FRONT, back)
    with pytest.raises(MagicfoldError, match="one column folded over"):
        magicfold.enroll(photos[:2], symbols=symbols)
    with pytest.raises(MagicfoldError, match='after a line "back:"'):
        magicfold.enroll(photos[::2], layout=LAYOUT)
    names_are_right(magicfold.enroll(photos, layout=layout(FRONT, back)).carpet)


def test_what_cannot_be_enrolled_is_refused_with_its_cause():
    with pytest.raises(MagicfoldError, match="No carpet was found"):
        magicfold.enroll(np.full((400, 400, 3), 120, np.uint8), layout=LAYOUT)
    with pytest.raises(MagicfoldError, match="runs off the frame"):
        magicfold.survey(on_table(FRONT)[:, :500])
    with pytest.raises(MagicfoldError, match="in one way"):
        magicfold.enroll(on_table(FRONT))
    with pytest.raises(LimitError, match="at most 8 photos"):
        magicfold.enroll([b""] * 9, layout=LAYOUT)


def test_a_fold_enrolled_as_a_carpet_earns_a_warning():
    fold = on_table(FRONT[:2, :3])
    names = [f"thing {n}" for n in range(magicfold.survey(fold).symbol_count)]
    assert "If this is a fold" in magicfold.enroll(fold, symbols=names).warnings[0]


def test_two_different_symbols_with_one_name_earn_a_warning():
    done = magicfold.enroll(on_table(FRONT), symbols=["camel", "lamp", "Camel", "moon"])
    assert any("Symbols #1 and #3 look different" in warning for warning in done.warnings)


def test_the_color_none_enrolls_symbols_alone():
    done = magicfold.enroll(on_table(FRONT), symbols=["a1", "b1", "c1", "d1"], colors=["None"])
    assert done.carpet.layout.colors == ()


def test_icons_are_set_upright_however_each_cell_was_printed():
    cells = [
        [
            turned(OURS.picture(icon).image_rgb, 3 if r == 0 else r + c & 3)
            for c, icon in enumerate(row)
        ]
        for r, row in enumerate(FRONT)
    ]
    photo = np.vstack([np.hstack(row) for row in cells])
    camels = [icon for icon in LAYOUT.icons if icon.symbol == FRONT[0, 0].symbol]
    carpet = magicfold.enroll(photo, layout=LAYOUT, upright={camels[0].symbol: 90}).carpet
    for icon in camels:
        ours, seen = (shrunk(each.picture(icon).image_rgb).astype(int) for each in (OURS, carpet))
        assert np.abs(ours - seen).mean() < 8


@pytest.mark.parametrize(("upright", "code"), [(45, "bad_turn"), ({"yak": 90}, "unknown_symbol")])
def test_a_turn_that_cannot_be_made_is_refused(upright, code):
    with pytest.raises(MagicfoldError) as refusal:
        magicfold.enroll(scan(FRONT), layout=LAYOUT, upright=upright)
    assert refusal.value.code == code


def test_a_large_photo_is_kept_sharp_for_print():
    photo = cv2.resize(on_table(FRONT), None, fx=4, fy=4)
    prints = magicfold.enroll(photo, layout=LAYOUT).carpet.prints
    assert [len(each.image_rgb) for each in prints] == pytest.approx([480] * 16, abs=20)


@pytest.mark.parametrize("margin", [4, 10, 24])
def test_a_scan_with_a_thin_margin_is_whole(margin):
    framed = cv2.copyMakeBorder(scan(FRONT), *[margin] * 4, cv2.BORDER_CONSTANT, value=(240,) * 3)
    assert magicfold.survey(framed).cells.shape == (4, 4)


def test_a_symbol_that_reaches_far_into_its_ground_raises_no_doubt():
    photo = on_table(FRONT)
    for corner in ((114, 114), (114, 186), (186, 114), (186, 186)):
        cv2.circle(photo, corner, 17, (30, 90, 190), -1)
    assert magicfold.enroll(photo, layout=LAYOUT).warnings == ()


@pytest.mark.slow
@pytest.mark.parametrize("turn", [1, 6])
def test_an_added_photo_files_each_cell_under_its_name_whichever_way_round(turn):
    lamplight = (turned(on_table(FRONT), turn) * (0.9, 0.75, 0.55)).astype(np.uint8)
    done = magicfold.add_photo(lamplight, carpet=OURS)
    assert (len(done.carpet.pictures) - len(OURS.pictures), done.warnings) == (16, ())
    assert (done.carpet.layout, done.carpet.is_own) == (LAYOUT, True)
    names_are_right(done.carpet)


@pytest.mark.slow
def test_an_added_photo_teaches_neither_a_token_nor_another_layout():
    photo = on_table(FRONT)
    cv2.circle(photo, (150, 150), 52, (40, 160, 70), -1)
    done = magicfold.add_photo(photo, carpet=OURS)
    assert len(done.carpet.pictures) - len(OURS.pictures) == 15
    assert "left out: 1" in done.warnings[0]
    with pytest.raises(MagicfoldError, match="not clearly this one"):
        magicfold.add_photo(on_table(FRONT[[1, 0, 2, 3]]), carpet=OURS)


def test_the_grounds_squares_are_no_row_of_the_carpet():
    scores = np.pad(np.full((4, 4), 0.9), ((1, 0), (0, 1)))
    scores[0, 1], scores[2:4, 4] = 0.8, 0.6
    solid = flat._solid(Grid(ideal_corners(5, 5), scores))
    assert np.array_equal(solid.corners_xy, ideal_corners(5, 5)[1:, :4])


def test_a_ground_of_icons_is_called_busy_and_not_taken_for_the_carpet():
    photo = cv2.resize(np.tile(scan(FRONT), (3, 3, 1)), (660, 660), interpolation=cv2.INTER_AREA)
    photo[150:510, 150:510] = cv2.resize(scan(FRONT), (360, 360), interpolation=cv2.INTER_AREA)
    with pytest.raises(MagicfoldError, match="too busy"):
        magicfold.survey(photo)


def test_a_cell_is_called_covered_only_if_something_lies_on_it(monkeypatch):
    def doubting(cells):
        found = embed(cells)
        return found._replace(condition=found.condition * 0)

    token = photograph(OURS, seed=1, kind="token", shape=(4, 4), size=(640, 640)).image_rgb
    assert "seems covered" in flat.flat_cells(token, [(4, 4)], "it").warnings[0]
    monkeypatch.setattr(flat, "embed", doubting)
    assert flat.flat_cells(on_table(FRONT), [(4, 4)], "it").warnings == ()
