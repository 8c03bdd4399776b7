"""Names a card by the picture that a deck has of it, if nothing on it is left unexplained."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from magicfold.box.card_picture import CardPicture
from magicfold.models import card_nets
from magicfold.models.card_maps import COMPARED_SIZE
from magicfold.models.card_pairs import under_one_light
from magicfold.models.pixels import Array, from_corner, traced_back
from magicfold.vision.cards.aligning import aligned, relief
from magicfold.vision.cards.learned import compared, entries_of, faintness, has_lost_a_symbol
from magicfold.vision.cards.outlines import stops_short, straightened, to_box
from magicfold.vision.cards.twins import burnt_entries, is_no_twin, other_color, other_symbol
from magicfold.vision.photo.pyramid import Pyramid

# Log odds that two pictures are of different cards, chosen on generated boxes.
SAME_CARD = -1.8
SAME_IN_PLAY = -2.6  # where a verdict follows, and nobody looks it over
SAME_IN_A_SCAN = -0.5  # where cards are large, and twins differ more clearly
LIKELY_CARD = 2.5  # enough where an unaided reading names the same card
# What is added to them for each witness, and for `other_color` only past its noise.
_FAINT_DECK, _OTHER_SYMBOL, _OTHER_COLOR, _HUE_NOISE = 5, 12, 50, 0.055
_LEAD = 2.5  # over any other card of the deck
_TOLD_APART = 1.5  # a photo that leaves another card under this could hide a twin too
_MOST_CANDIDATES = 4
_LEAST_LIKENESS, _AS_LIKE = 0.4, 0.07  # cosines of thumbnails
_THUMBNAIL = (28, 28)
_HIDDEN_ENTRY = 0.22  # the share of an entry that may be covered
_RIM = 0.2  # of the short side. A thing that reaches further in could hide a whole entry

_PLACES = np.stack(np.meshgrid(*(np.arange(3.5, side, 8) for side in COMPARED_SIZE)), -1)
_INLAND = np.minimum(_PLACES, COMPARED_SIZE - _PLACES).min(-1) > _RIM * COMPARED_SIZE[0] + 4


@dataclass(frozen=True, eq=False)
class Likeness:
    """A learned picture laid on a card. `differs` is the log odds that it is another card.

    It is `clear` if the card shows whole, within the outline, and cannot be a twin.
    """

    picture: CardPicture
    differs: float
    clear: bool


def _thumbnail(image_rgb: Array) -> Array:
    small = cv2.resize(image_rgb, _THUMBNAIL, interpolation=cv2.INTER_AREA)
    inner = relief(small[1:-1, 1:-1], 4)
    # Colors tell twins apart, and vary less than brightness does.
    inner = 2 * inner - inner.mean(2, keepdims=True)
    unit: Array = inner / (np.linalg.norm(inner) + 1e-6)
    return unit


@lru_cache(maxsize=1024)
def _learned_thumbnail(picture: CardPicture) -> Array:
    return _thumbnail(compared(picture)).ravel()


def _laid_on(photo: Pyramid, corners_xy: Array, picture: CardPicture, doubt: float) -> Likeness:
    learned = compared(picture)
    corners_xy = aligned(photo, corners_xy, learned)
    pair = under_one_light(seen := straightened(photo, corners_xy, COMPARED_SIZE), learned)
    places, covered_odds = card_nets.compare(pair)
    differs = float(np.logaddexp.reduce(places[1:-1, 1:-1].ravel()))  # the rest may be table
    differs += doubt
    if differs > LIKELY_CARD + _LEAD:  # not even a rival
        return Likeness(picture, differs, clear=False)
    entries_xy = entries_of(picture)
    if len(entries_xy) >= len(picture.card.entries):  # else it is not laid out in entries
        differs += _OTHER_SYMBOL * other_symbol(pair, entries_xy)
        differs += _OTHER_COLOR * max(0, other_color(pair, entries_xy) - _HUE_NOISE)
    if differs > LIKELY_CARD:
        return Likeness(picture, differs, clear=False)
    in_photo = traced_back(to_box(corners_xy, COMPARED_SIZE), _PLACES)
    covered = (covered_odds > -0.5) | ((in_photo < 0) | (in_photo > photo.size_xy)).any(-1)
    entries = (((box.min(0) < _PLACES) & (box.max(0) > _PLACES)).all(-1) for box in entries_xy)
    hidden = covered[_INLAND].sum() > 2 or (
        covered.any() and any(covered[at].sum() > _HIDDEN_ENTRY * at.sum() for at in entries)
    )
    burnt = burnt_entries(seen, entries_xy) or has_lost_a_symbol(picture)
    shows = not (hidden or burnt or stops_short(photo, corners_xy))
    return Likeness(picture, differs, shows and is_no_twin(pair))


def matches(photo: Pyramid, corners_xy: Array, pictures: tuple[CardPicture, ...]) -> list[Likeness]:
    """The pictures most like a card, each laid on it in its best turn; the least unlike first."""
    if not pictures:
        return []
    seen = _thumbnail(straightened(photo, corners_xy, (2 * _THUMBNAIL[0], 2 * _THUMBNAIL[1])))
    turns = np.array([np.rot90(seen, turn).ravel() for turn in range(4)])
    likeness = turns @ np.array([_learned_thumbnail(picture) for picture in pictures]).T
    found: list[Likeness] = []
    doubt = _FAINT_DECK * faintness(pictures)
    for flat in np.argsort(-likeness, axis=None)[:_MOST_CANDIDATES]:
        turn, number = divmod(int(flat), len(pictures))
        settled = any(match.differs < SAME_CARD for match in found)
        if likeness[turn, number] < (likeness.max() - _AS_LIKE if settled else _LEAST_LIKENESS):
            break
        found.append(_laid_on(photo, from_corner(corners_xy, turn), pictures[number], doubt))
    return sorted(found, key=lambda match: match.differs)


def recognized(found: list[Likeness], limit: float = SAME_CARD) -> CardPicture | None:
    """The picture that explains all of the card, where that of no other card comes near.

    It is a provisional one only where no other will do.
    """
    fitting = [match for match in found if match.differs <= limit and match.clear]
    if not fitting or not found[0].clear:
        return None
    alike = (match for match in fitting if match.picture.card.key == found[0].picture.card.key)
    best = min(alike, key=lambda match: match.picture.provisional)
    rivals = (other for other in found if other.picture.card.key != best.picture.card.key)
    too_near = max(best.differs + _LEAD, _TOLD_APART)
    return None if any(rival.differs < too_near for rival in rivals) else best.picture
