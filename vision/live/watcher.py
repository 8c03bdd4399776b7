"""Judging from a stream of frames: a verdict is called once hands are off and the fold is still."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from magicfold.art.carpet import Carpet
from magicfold.card import MAX_ENTRIES, Card
from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.reading import Reading
from magicfold.verdict import Verdict
from magicfold.vision import reader
from magicfold.vision.cards.qr import card_codes, only_card
from magicfold.vision.judge import judge_reading

Pixels = NDArray[np.uint8]
Points = NDArray[np.float64]

HOLD_SECONDS = 0.6
# However slow the frames come, no verdict rests on fewer readings than this.
_LEAST_READINGS = 4
_MOST_DRIFT = 0.2  # cells, over the whole hold: a hand-held camera stays within it
_AWAY_SECONDS = 1.0  # out of view for this long, the same fold is called again when it returns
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


@dataclass(frozen=True)
class _Fold:
    """What is sure of a face, in no order, since the reader may list it in any turn."""

    shape: tuple[int, ...]
    icons: Counter[Icon]

    @classmethod
    def of(cls, reading: Reading) -> "_Fold":
        sure = Counter(cell.icon for row in reading.grid for cell in row if cell.sure)
        return cls(tuple(sorted((len(reading.grid), len(reading.grid[0])))), sure)

    def joined(self, other: "_Fold") -> "_Fold | None":
        """Both together, or None if they cannot be the same face."""
        icons = self.icons | other.icons
        fits = self.shape == other.shape and icons.total() <= math.prod(self.shape)
        return _Fold(self.shape, icons) if fits else None


@dataclass
class _Hold:
    """A run of frames that agree, with the readings of its last moments."""

    fold: _Fold
    centers_xy: Points
    readings: deque[tuple[float, Reading]] = field(default_factory=deque)
    searched: float = -math.inf
    card: Card | None = None
    trouble: tuple[str, str] = ("no_card", _ADVICE["no_card"])


class Watcher:
    """Give it the frames in order. With no `card`, it reads the QR code of the card in view."""

    def __init__(
        self, carpet: Carpet, card: Card | None, *, djinn: int = 0, hold: float = HOLD_SECONDS
    ) -> None:
        self.carpet, self.card, self.djinn, self.hold_seconds = carpet, card, djinn, hold
        self._hold: _Hold | None = None
        self._called: tuple[_Fold, Verdict] | None = None
        self._last_in_view = 0.0

    def see(self, image_rgb: Pixels, seconds: float) -> Sighting:
        reading = reader.read(image_rgb, self.carpet)
        if reading.reason_code not in ("no_carpet", "card_only"):
            self._last_in_view = seconds
        elif seconds - self._last_in_view >= _AWAY_SECONDS:
            self._called = None
        shares_xy = [cell.corners_xy for row in reading.grid for cell in row]
        corners_xy = np.reshape(shares_xy, (-1, 4, 2)) * image_rgb.shape[1::-1]
        if obstacle := self._obstacle(reading, len(corners_xy)):
            self._hold = None
            return Sighting(seconds, *obstacle, reading)

        hold = self._held(reading, corners_xy, seconds)
        if not self._spans_hold(hold.readings, first=0):
            return Sighting(seconds, "holding", _ADVICE["holding"], reading)
        card = self.card or self._card_in_view(image_rgb, hold, seconds)
        if card is None:
            return Sighting(seconds, *hold.trouble, reading)
        if self._called and self._called[1].card == card and self._called[0].joined(hold.fold):
            return Sighting(seconds, "called", str(self._called[1]), reading)
        verdict = self._agreed(hold, card)
        if verdict.verdict == "retake":
            return Sighting(seconds, verdict.reason_code, verdict.reason, reading)
        self._called = hold.fold, verdict
        return Sighting(seconds, "called", str(verdict), reading, verdict)

    def _obstacle(self, reading: Reading, cells: int) -> tuple[str, str] | None:
        # A photo may have a fingertip on the edge, but here it means that the player is not done.
        if reading.touched:
            return "hand", _ADVICE["hand"]
        if not reading.shape_certain:
            return reading.reason_code, reading.reason
        layout = self.carpet.layout
        if cells == layout.rows * layout.columns > MAX_ENTRIES:
            self._called = None
            return "flat", _ADVICE["flat"]
        return None

    def _held(self, reading: Reading, corners_xy: Points, seconds: float) -> _Hold:
        fold, centers_xy, hold = _Fold.of(reading), corners_xy.mean(axis=1), self._hold
        if hold and (joined := hold.fold.joined(fold)):
            hold.fold = joined
            drift = np.linalg.norm(centers_xy[:, None] - hold.centers_xy, axis=2).min(axis=1).max()
            cell = np.linalg.norm(corners_xy[:, 0] - corners_xy[:, 1], axis=1).mean()
            hold = hold if drift <= _MOST_DRIFT * cell else None
        else:
            hold = None
        self._hold = hold = hold or _Hold(fold, centers_xy)
        hold.readings.append((seconds, reading))
        while self._spans_hold(hold.readings, first=1):
            hold.readings.popleft()
        return hold

    def _spans_hold(self, readings: deque[tuple[float, Reading]], *, first: int) -> bool:
        enough = len(readings) - first >= _LEAST_READINGS
        return enough and readings[-1][0] - readings[first][0] >= self.hold_seconds - 1e-6

    def _agreed(self, hold: _Hold, card: Card) -> Verdict:
        """Every frame of the hold must give the verdict: one lucky frame is not proof."""
        verdicts = []
        for _, reading in reversed(hold.readings):
            verdicts.append(judge_reading(reading, card, self.carpet, djinn=self.djinn))
            if verdicts[-1].verdict == "retake":
                return verdicts[-1]
        if len({verdict.verdict for verdict in verdicts}) > 1:
            return Verdict("retake", 0, _ADVICE["holding"], "holding")
        return max(verdicts, key=lambda verdict: (verdict.djinn_used, verdict.face is not None))

    def _card_in_view(self, image_rgb: Pixels, hold: _Hold, seconds: float) -> Card | None:
        if seconds - hold.searched >= _CARD_SEARCH_SECONDS:
            hold.searched = seconds
            try:
                hold.card = only_card(card_codes(image_rgb), self.carpet.layout) or hold.card
            except MagicfoldError as error:
                hold.card, hold.trouble = None, (error.code, error.message)
        return hold.card
