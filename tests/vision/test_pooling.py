from dataclasses import replace

import numpy as np

from magicfold.box.own_carpet import own_carpet
from magicfold.vision.live.pooling import pooled
from magicfold.vision.verify.decision import Risks, cell_reading, checked, refused

LAYOUT = own_carpet().layout
LEFT, RIGHT, RIVAL = 0, 1, 7


def cell(x, chances):
    spread = np.full(16, (1 - sum(chances.values())) / (16 - len(chances)))
    spread[list(chances)] = list(chances.values())
    corners = ((x, 0.4), (x + 0.2, 0.4), (x + 0.2, 0.6), (x, 0.6))
    return cell_reading(LAYOUT.icons, spread, corners, Risks().cell)


def frame(chance=0.9999, *, reverse=False):
    cells = (cell(0.3, {LEFT: chance, RIVAL: 0.99999 - chance}), cell(0.5, {RIGHT: 0.9999}))
    return replace(checked((cells[::-1] if reverse else cells,), LAYOUT, "unclear"), whole=0.999)


def test_one_blurred_frame_is_outweighed():
    assert frame(0.6).status == "retake"
    assert pooled([frame()] * 5 + [frame(0.6)], LAYOUT).face.icons == LAYOUT.icons[:2]


def test_many_doubtful_frames_make_no_sure_one():
    assert pooled([frame(0.9)] * 20 + [frame()], LAYOUT).reason_code == "unsure_cell"


def test_frames_that_are_sure_of_different_icons_leave_both_open():
    first = pooled([frame(), frame(0.00005)] * 3, LAYOUT).grid[0][0]
    assert {LAYOUT.icons[LEFT], LAYOUT.icons[RIVAL]} <= set(first.candidates)


def test_a_face_listed_the_other_way_round_is_pooled_by_place():
    assert pooled([frame(reverse=True)] * 3 + [frame()], LAYOUT).face.icons == LAYOUT.icons[:2]


def test_one_lucky_frame_does_not_make_a_face_whole():
    covered = replace(refused("hand", frame().grid), whole=0.3)
    assert pooled([covered] * 4 + [frame()], LAYOUT).reason_code == "hand"
