"""The cards of a box share some twenty entry pictures, and three of clouds. This groups them."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from magicfold.box.card_picture import from_jpeg
from magicfold.card import MAX_ENTRIES
from magicfold.models.card_maps import Shows
from magicfold.models.pixels import Array
from magicfold.vision.cards.entry_looks import EntryPlace, Looks, looks_of, white_balance
from magicfold.vision.cards.survey import SurveyedCard, survey_picture

A_DECK = 6  # cards, from which on their shared style is evidence
# Chosen on calibration boxes: how far two photos of one picture are apart, at most.
_ONE_SYMBOL, _ONE_COLOR = 0.18, 22.0  # 1 - a cosine, and levels of 255
_SIDE = 32  # of a card's thumbnail
# Cards differ in their entries, so the rim tells their turn. In doubt a card lies as the others do.
_RIM, _AS_LAID = np.pad(np.zeros((_SIDE - 12,) * 2, bool), 6, constant_values=True), (0.9, 1, 1, 1)


@dataclass(frozen=True, eq=False)
class Groups:
    """Each thing's group, and how far the groups are apart: under 1, they would be one."""

    of: Array
    apart: Array

    def mean(self, values: Array) -> Array:
        members = self.of == np.arange(len(self.apart))[:, None]
        means: Array = members @ values / members.sum(1, keepdims=True)
        return means


@dataclass(frozen=True, eq=False)
class Grouped:
    """`places` has each entry's card and its place there."""

    surveys: list[SurveyedCard]
    places: Array
    looks: Looks
    entries: Groups
    reward_distances: Array


def _joined(distances: Array) -> Groups:
    """By average linkage, numbered as they first appear."""
    of, apart = np.arange(len(distances)), distances + np.diag(np.full(len(distances), np.inf))
    while apart.min() < 1:
        kept, gone = sorted(divmod(int(apart.argmin()), len(of)))
        sizes = np.array([(of == kept).sum(), (of == gone).sum()])
        apart[kept] = apart[:, kept] = sizes @ apart[[kept, gone]] / sizes.sum()
        apart[gone], apart[:, gone], of[of == gone] = np.inf, np.inf, kept
    firsts, of = np.unique(of, return_inverse=True)
    return Groups(of, apart[np.ix_(firsts, firsts)])


def _entry_distances(looks: Looks) -> Array:
    figured = looks.shows[:, Shows.NOTHING] < 0.5
    unlike = 1 - (looks.symbol @ looks.symbol[:, 0].T).max(1)
    unlike = np.where(figured | figured[:, None], unlike + unlike.T, 0) / 2 / _ONE_SYMBOL
    colors = np.linalg.norm(looks.palette[:, None] - looks.palette, axis=-1).max(-1) / _ONE_COLOR
    distances: Array = np.hypot(unlike, colors) / 2**0.5
    return distances


def _in_one_light(images: list[Array]) -> tuple[Array, Array, list[int]]:
    """Thumbnails that lie and are lit alike, with the gains and the turns that make them so.

    All cards of a box have the same paper, which serves as a gray card.
    """
    small = [cv2.resize(each, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) for each in images]
    turned = np.log([[np.rot90(each, n) + 10.0 for n in range(4)] for each in small])
    rims, usual = turned[:, :, _RIM], turned[0, 0, _RIM]
    for _ in range(2):
        best = ((rims - usual).std(2).sum(2) * _AS_LAID).argmin(1)
        usual = np.median(rims[np.arange(len(images)), best], 0)
    tones = turned[np.arange(len(images)), best]
    gains = np.exp(np.median(np.median(tones, 0) - tones, (1, 2))) ** (len(images) >= A_DECK)
    lit = (np.exp(tones) - 10) * gains[:, None, None]
    white = white_balance(lit)
    return lit * white, gains * white, best.tolist()


def _reward_distances(lit: Array, surveys: list[SurveyedCard], turns: list[int]) -> Array:
    """By the places where any of the cards has a cloud."""
    marks = np.zeros((len(lit), _SIDE, _SIDE), np.uint8)
    for mark, survey in zip(marks, surveys, strict=True):
        for x, y in (survey.clouds_xy / survey.corners_xy[2] * _SIDE).astype(int).tolist():
            cv2.circle(mark, (x, y), 1, (1,), -1)
    often = np.sum([*map(np.rot90, marks, turns)], 0) > len(lit) / 12
    soft = np.array([cv2.GaussianBlur(each, (0, 0), 0.8) for each in lit])
    strips = soft[:, np.pad(often[1:-1, 1:-1], 1)].reshape(len(lit), -1)
    squares = np.square(strips[:, None] - strips).sum(2) / max(1, strips.shape[1])
    distances: Array = np.sqrt(squares)
    return distances


@lru_cache(maxsize=4)
def grouped(jpegs: tuple[bytes, ...]) -> Grouped | None:
    """For the pictures of cards of one deck; None if they show no entry."""
    photos, surveys = map(list, zip(*(survey_picture(from_jpeg(j)) for j in jpegs), strict=True))
    counts = [min(len(survey.entries_xy), MAX_ENTRIES) for survey in surveys]
    places = [(card, place) for card, count in enumerate(counts) for place in range(count)]
    if not places:
        return None
    lit, gains, turns = _in_one_light([photo.image_rgb for photo in photos])
    entries = [EntryPlace(photos[n], surveys[n].entries_xy[at], gains[n]) for n, at in places]
    looks = looks_of(entries, 4 if len(jpegs) >= A_DECK else 1)
    pictures, clouds = _joined(_entry_distances(looks)), _reward_distances(lit, surveys, turns)
    return Grouped(surveys, np.array(places), looks, pictures, clouds)
