"""Judging from a stream of frames: a verdict is called once hands are off and the fold is still."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from magicfold.art.carpet import Carpet
from magicfold.card import Card
from magicfold.errors import MagicfoldError
from magicfold.models.regions import Region
from magicfold.reading import Reading
from magicfold.verdict import Verdict
from magicfold.vision import reader
from magicfold.vision.judge import judge_reading
from magicfold.vision.locate import FRAME_SIDES, look_at_frame
from magicfold.vision.pyramid import Pyramid
from magicfold.vision.qr import card_codes, only_card

Pixels = NDArray[np.uint8]
Points = NDArray[np.float64]

HOLD_SECONDS = 0.6
# However slow the frames come, no verdict rests on fewer readings than this.
_LEAST_READINGS = 4
_MOST_DRIFT = 0.2  # cells, over the whole hold: a hand-held camera stays within it
_AWAY_SECONDS = 1.0  # out of view for this long, the same fold is called again when it returns
_HAND_SHARE = 0.05  # of a cell and its rim; a fingertip on the edge covers about twice this
_CARD_SEARCH_SECONDS = 0.5  # a search that finds nothing costs several readings

_ADVICE = {
    "hand": "Take your hands off the carpet.",
    "flat": "The carpet lies flat. Fold it.",
    "holding": "Hold still.",
    "no_card": "Lay the card beside the carpet with its QR code in view, or name the card.",
}


@dataclass(frozen=True)
class Sighting:
    """What one frame showed, `seconds` into the stream.

    `status` is `called` once the fold in view has its verdict; else `holding`, `flat`, or a
    retake's reason code. `verdict` is set only in the frame in which it is called.
    """

    seconds: float
    status: str
    advice: str
    reading: Reading
    verdict: Verdict | None = None


@dataclass
class _Hold:
    """A run of frames that agree."""

    seen: object
    centers_xy: Points
    since: float
    readings: int = 0
    searched: float = -np.inf
    card: Card | None = None
    trouble: tuple[str, str] = ("no_card", _ADVICE["no_card"])


class Watcher:
    """Give it the frames in order. With no `card`, it reads the QR code of the card in view."""

    def __init__(
        self, carpet: Carpet, card: Card | None, *, djinn: int = 0, hold: float = HOLD_SECONDS
    ) -> None:
        self.carpet, self.card, self.djinn, self.hold_seconds = carpet, card, djinn, hold
        self._hold: _Hold | None = None
        self._called: Verdict | None = None
        self._called_for: object = None
        self._last_in_view = 0.0

    def see(self, image_rgb: Pixels, seconds: float) -> Sighting:
        reading = reader.read(image_rgb, self.carpet)
        return self.weigh(image_rgb, reading, seconds)

    def weigh(self, image_rgb: Pixels, reading: Reading, seconds: float) -> Sighting:
        """As `see`, for a frame that has been read."""
        if reading.reason_code not in ("no_carpet", "card_only"):
            self._last_in_view = seconds
        elif seconds - self._last_in_view >= _AWAY_SECONDS:
            self._called = self._called_for = None
        if not reading.shape_certain:
            self._hold = None
            return Sighting(seconds, reading.reason_code, reading.reason, reading)
        size_xy = np.array(image_rgb.shape[1::-1])
        corners_xy = np.array([cell.corners_xy for row in reading.grid for cell in row]) * size_xy
        if _is_touched(image_rgb, corners_xy):
            self._hold = None
            return Sighting(seconds, "hand", _ADVICE["hand"], reading)
        layout = self.carpet.layout
        if len(corners_xy) == layout.rows * layout.columns > 4:
            self._hold = self._called = self._called_for = None
            return Sighting(seconds, "flat", _ADVICE["flat"], reading)

        hold = self._held(reading, corners_xy, seconds)
        if seconds - hold.since < self.hold_seconds - 1e-6 or hold.readings < _LEAST_READINGS:
            return Sighting(seconds, "holding", _ADVICE["holding"], reading)
        card = self.card or self._card_in_view(image_rgb, hold, seconds)
        if card is None:
            return Sighting(seconds, *hold.trouble, reading)
        if self._called and self._called_for == (hold.seen, card):
            return Sighting(seconds, "called", str(self._called), reading)
        verdict = judge_reading(reading, card, self.carpet, djinn=self.djinn)
        if verdict.verdict == "retake":
            return Sighting(seconds, verdict.reason_code, verdict.reason, reading)
        self._called, self._called_for = verdict, (hold.seen, card)
        return Sighting(seconds, "called", str(verdict), reading, verdict)

    def _held(self, reading: Reading, corners_xy: Points, seconds: float) -> _Hold:
        # Sorted, since the reader may list a face that lies askew in either of two turns.
        icons = sorted(sorted(cell.candidates) for row in reading.grid for cell in row)
        seen = (sorted((len(reading.grid), len(reading.grid[0]))), icons)
        centers_xy, hold = corners_xy.mean(axis=1), self._hold
        if hold and hold.seen == seen:
            drift = np.linalg.norm(centers_xy[:, None] - hold.centers_xy, axis=2).min(axis=1).max()
            cell = np.linalg.norm(corners_xy[:, 0] - corners_xy[:, 1], axis=1).mean()
            if drift <= _MOST_DRIFT * cell:
                hold.readings += 1
                return hold
        self._hold = _Hold(seen, centers_xy, seconds, readings=1)
        return self._hold

    def _card_in_view(self, image_rgb: Pixels, hold: _Hold, seconds: float) -> Card | None:
        if seconds - hold.searched >= _CARD_SEARCH_SECONDS:
            hold.searched = seconds
            try:
                hold.card = only_card(card_codes(image_rgb), self.carpet.layout) or hold.card
            except MagicfoldError as error:
                hold.card, hold.trouble = None, (error.code, error.message)
        return hold.card


def _is_touched(image_rgb: Pixels, corners_xy: Points) -> bool:
    """Whether a hand lies on any cell or its rim. A photo may have a fingertip there, but in a
    stream it means that the player has not finished."""
    down, across = np.mgrid[-0.15:1.15:12j, -0.15:1.15:12j].reshape(2, -1)
    weights = np.array(
        [(1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down]
    )
    look = look_at_frame(Pyramid(image_rgb), FRAME_SIDES[0])
    hand = look.regions_at(weights.T @ corners_xy)[Region.HAND] > 0.5
    return bool(hand.mean(axis=1).max() > _HAND_SHARE)
