"""Edges that only look like the cloth's, and retakes that name their true cause. All rendered."""

import cv2
import numpy as np
import pytest

import magicfold
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.models.loader import read_sides
from magicfold.vision.identify.gallery import gallery_of
from magicfold.vision.locate.grid import Grid, ideal_corners
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.conditions import with_true_cause
from magicfold.vision.verify.decision import refused
from magicfold.vision.verify.edges import edge_cues, open_edge
from magicfold.vision.verify.plan import plan_of, strips
from tests.vision.test_reader import on_table

CARPET, CELL = own_carpet(), 110
TOP_ROW = Grid(ideal_corners(1, 2) * CELL + (200, 120) - 0.5, np.ones((1, 2)))


def witness(image):
    photo = Pyramid(image)
    plan, sides = plan_of(photo, TOP_ROW), TOP_ROW.open_sides(4)
    return open_edge(edge_cues(photo, TOP_ROW, plan, gallery_of(CARPET), sides))


def under_a_mat(color, gap=0):
    image = on_table([0, 1]) if gap else on_table([0, 1], [4, 5])
    grain = np.random.default_rng(0).normal(0, 4, (480, 640, 1))
    mat = np.s_[120 + CELL + gap : 460, 90:560]
    image[mat] = (color + grain[mat]).clip(0, 255)
    return image


@pytest.mark.parametrize("color", [(60, 90, 60), (200, 195, 185), (70, 70, 80), (150, 60, 50)])
def test_a_row_under_a_mat_is_never_missed(color):
    assert witness(under_a_mat(color)) == "hand"
    assert magicfold.read(under_a_mat(color), carpet=CARPET).status == "retake"


@pytest.mark.parametrize("turn", range(4))
def test_the_side_reader_tells_at_which_side_the_cloth_goes_on(turn):
    image = on_table([0, 1], [4, 5])
    image[120 + CELL : 400, 196:424] = (60, 90, 60)  # no line runs on past the corners
    corners_xy = np.roll(np.rot90(TOP_ROW.corners_xy, turn), -turn, 2)
    grid = Grid(corners_xy, np.rot90(TOP_ROW.scores, turn))
    goes_on = read_sides(strips(plan_of(Pyramid(image), grid)))[:, 0] > 0
    assert np.flatnonzero(goes_on).tolist() == [(2 - turn) % 4]


def test_a_bare_table_or_a_mat_further_off_hides_nothing():
    assert witness(on_table([0, 1])) is None
    assert witness(under_a_mat((60, 90, 60), gap=60)) is None


def test_an_icon_beyond_a_side_means_that_the_cloth_goes_on():
    assert witness(on_table([0, 1], [4, 5])) == "unclear_edge"
    assert witness(on_table([0, 1, 2])) == "unclear_edge"


@pytest.mark.parametrize("cell", range(4))
def test_a_cell_in_the_color_of_the_table_is_never_dropped(cell):
    image = on_table([4 + cell, cell])
    ground = np.median(CARPET.picture(cell).image_rgb[20:-20, 16:22], (0, 1))
    cloth = image[124:226, 200:416].copy()
    image[:] = ground
    image[124:226, 200:416] = cloth
    face = magicfold.read(image, carpet=CARPET).face
    assert face is None or face.shape == (1, 2)


def shaken(image, pixels):
    return cv2.blur(image, (pixels, 1))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda image: image // 24, "too dark"),
        (lambda image: shaken(image, 90), "blurred"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 16), "blurred"),
    ],
)
def test_a_spoilt_photo_is_told_what_spoilt_it(spoil, words):
    image = photograph(CARPET, shape=(2, 2), size=(640, 480)).image_rgb
    reading = magicfold.read(spoil(image), carpet=CARPET)
    assert reading.status == "retake"
    assert words in reading.reason


@pytest.mark.parametrize(
    ("scale_xy", "code"),
    [((1, 1), "partial_cell"), ((1, 0.5), "too_steep"), ((0.18,) * 2, "too_far")],
)
def test_a_doubtful_edge_is_blamed_on_a_tilt_or_a_distance_only_where_there_is_one(scale_xy, code):
    view = np.float32([[scale_xy[0], 0, 0], [0, scale_xy[1], 0]])
    photo = Pyramid(cv2.warpAffine(on_table([0, 1]), view, (640, 480), borderMode=1))
    grid = Grid(TOP_ROW.corners_xy * scale_xy, TOP_ROW.scores)
    assert with_true_cause(refused("partial_cell"), photo, grid).reason_code == code
