import cv2
import numpy as np
import pytest

from magicfold.models.card_focus import equally_sharp
from magicfold.models.card_pairs import under_one_light

INKS = [(200, 40, 40), (30, 90, 190), (235, 200, 50), (200, 40, 40)]


def card(inks):
    face = np.full((128, 96, 3), (225, 220, 200), np.uint8)
    for ink, center in zip(inks, [(28, 40), (68, 40), (28, 88), (68, 88)], strict=True):
        cv2.circle(face, center, 14, ink, -1)
    return face


def in_another_room(face):
    shade = np.linspace(0.6, 1, 128)[:, None, None]
    return cv2.GaussianBlur(face * shade * (1, 0.85, 0.6), None, 1.2).astype(np.uint8)


def test_light_and_focus_leave_little_over_and_another_ink_much():
    same, twin = (
        np.abs(under_one_light(in_another_room(card(inks)), card(INKS))[..., 6:]).max(2)
        for inks in (INKS, [*INKS[:3], (120, 50, 150)])
    )
    assert np.percentile(same, 99) < 15
    assert twin[88, 68] > 3 * np.percentile(same, 99)


@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_picture_gives_finite_numbers(level):
    blank = np.full((128, 96, 3), level, np.uint8)
    for pair in ((blank, blank), (blank, card(INKS)), (card(INKS), blank)):
        assert np.isfinite(under_one_light(*pair)).all()


@pytest.mark.parametrize("shake", [np.eye(5), np.ones((1, 7)), np.ones((7, 1))])
@pytest.mark.parametrize("order", [1, -1])
def test_a_shake_in_any_direction_is_given_to_the_sharp_picture_too(shake, order):
    sharp = cv2.putText(card(INKS), "Wx", (18, 72), 0, 1.2, (20, 20, 20)).astype(np.float32)
    shaken = cv2.filter2D(sharp, -1, shake / shake.sum())
    blurred, kept = equally_sharp(*[sharp, shaken][::order])[::order]
    assert kept is shaken
    assert np.abs(blurred - shaken).mean() < 0.15 * np.abs(sharp - shaken).mean()
