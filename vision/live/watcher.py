"""Judging from a stream of frames: a verdict is called once hands are off and the fold is still."""

import math
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from magicfold.card import MAX_ENTRIES, Card
from magicfold.icon import Icon
from magicfold.reading import Reading
from magicfold.verdict import Verdict
from magicfold.vision.judge import decide
from magicfold.vision.live.pooling import pooled
from magicfold.vision.reader import observe
from magicfold.vision.scene import Box, CardsBeside, SeenFold
from magicfold.words import tr

Pixels = NDArray[np.uint8]
Points = NDArray[np.float64]

HOLD_SECONDS = 0.6
# However slow the frames come, no verdict rests on fewer readings than this.
_LEAST_READINGS = 4
_MOST_DRIFT = 0.2  # cells, over the whole hold: a hand-held camera stays within it
_AWAY_SECONDS = 1.0  # out of view for this long, the same fold is called again when it returns
_CARD_SEARCH_SECONDS = 0.5  # a search costs as much as several readings
_PATIENCE_SECONDS = 1.5  # a doubt that outlasts the hold by this much is for a person to settle
_PASSING = ("partial_cell", "blurred", "too_dark", "too_steep", "too_far")

_ADVICE = {
    "hand": tr("Take your hands off the carpet."),
    "flat": tr("The carpet lies flat. Fold it."),
    "holding": tr("Hold still."),
}


@dataclass(frozen=True)
class Sighting:
    """What one frame showed, `seconds` into the stream.

    `status` is `called` once the fold in view has its verdict; else `holding`, `flat`, or a
    retake's reason code. `verdict` is set only in the frame in which it is called. `question` is
    the retake of a fold that has long lain still, which a tap on a cell or a card would settle.
    `held_since` is when the fold came to rest. `fold` is what the whole hold showed, on which
    the verdict or the question rests.
    """

    seconds: float
    status: str
    advice: str
    reading: Reading
    verdict: Verdict | None = None
    question: Verdict | None = None
    held_since: float | None = None
    fold: SeenFold | None = None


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
    """A run of frames of one still fold, with the readings of its last moments."""

    fold: _Fold
    centers_xy: Points
    box: int
    since: float
    readings: deque[tuple[float, Reading]] = field(default_factory=deque)
    searched: float = -math.inf
    beside: CardsBeside = field(default_factory=CardsBeside)


class Watcher:
    """Give it the frames in order. With no `card`, it is the one beside the fold."""

    def __init__(
        self,
        boxes: Sequence[Box],
        card: Card | None,
        *,
        djinn: int = 0,
        hold: float = HOLD_SECONDS,
    ) -> None:
        self.boxes, self.card, self.djinn, self.hold_seconds = boxes, card, djinn, hold
        self._hold: _Hold | None = None
        self._called: tuple[_Fold, Verdict] | None = None
        self._last_in_view = 0.0

    def see(self, image_rgb: Pixels, seconds: float) -> Sighting:
        seeks_card = self._seeks_card(seconds)
        boxes = [replace(box, reads_cards=box.reads_cards and seeks_card) for box in self.boxes]
        fold = observe(image_rgb, boxes).middle
        box, reading = fold.place, fold.reading
        if reading.reason_code not in ("no_carpet", "card_only"):
            self._last_in_view = seconds
        elif seconds - self._last_in_view >= _AWAY_SECONDS:
            self._called = None
        shares_xy = [cell.corners_xy for row in reading.grid for cell in row]
        corners_xy = np.reshape(shares_xy, (-1, 4, 2)) * image_rgb.shape[1::-1]
        if obstacle := self._obstacle(reading, self.boxes[box]):
            self._hold = None
            return Sighting(seconds, *obstacle, reading)

        hold = self._held(reading, box, corners_xy, seconds)
        if seeks_card and reading.shape_certain:
            hold.searched, hold.beside = seconds, fold.beside
        seen = Sighting(seconds, "holding", _ADVICE["holding"], reading, held_since=hold.since)
        if not self._spans_hold(hold.readings, first=0):
            return seen
        if called := self._already_called(hold):
            return replace(seen, status="called", advice=str(called))
        fold = self._pooled(hold)
        seen, verdict = replace(seen, fold=fold), decide(fold, self.card, djinn=self.djinn)
        if verdict.verdict == "retake":
            is_lasting = seconds - hold.since >= self.hold_seconds + _PATIENCE_SECONDS
            question = verdict if is_lasting else None
            return replace(
                seen, status=verdict.reason_code, advice=verdict.reason, question=question
            )
        self._called = hold.fold, verdict
        return replace(seen, status="called", advice=str(verdict), verdict=verdict)

    def _seeks_card(self, seconds: float) -> bool:
        """From the frame that may end a hold, and now and then after it."""
        if self.card or not (hold := self._hold):
            return False
        is_held = seconds - hold.since >= self.hold_seconds - 1e-6
        return is_held and seconds - hold.searched >= _CARD_SEARCH_SECONDS

    def _obstacle(self, reading: Reading, box: Box) -> tuple[str, str] | None:
        # A photo may have a fingertip on the edge, but here it means that the player is not done.
        if reading.touched:
            return "hand", _ADVICE["hand"]
        # One frame's doubt of an edge does not end a hold: it is weighed with the other frames.
        is_flicker = self._hold and reading.grid and reading.reason_code in _PASSING
        if not (reading.shape_certain or is_flicker):
            return reading.reason_code, reading.reason
        layout, cells = box.carpet.layout, sum(map(len, reading.grid))
        if cells == layout.rows * layout.columns > MAX_ENTRIES:
            self._called = None
            return "flat", _ADVICE["flat"]
        return None

    def _held(self, reading: Reading, box: int, corners_xy: Points, seconds: float) -> _Hold:
        fold, centers_xy, hold = _Fold.of(reading), corners_xy.mean(axis=1), self._hold
        if hold and hold.box == box and (joined := hold.fold.joined(fold)):
            hold.fold = joined
            drift = np.linalg.norm(centers_xy[:, None] - hold.centers_xy, axis=2).min(axis=1).max()
            cell = np.linalg.norm(corners_xy[:, 0] - corners_xy[:, 1], axis=1).mean()
            hold = hold if drift <= _MOST_DRIFT * cell else None
        else:
            hold = None
        self._hold = hold = hold or _Hold(fold, centers_xy, box, seconds)
        hold.readings.append((seconds, reading))
        while self._spans_hold(hold.readings, first=1):
            hold.readings.popleft()
        return hold

    def _spans_hold(self, readings: deque[tuple[float, Reading]], *, first: int) -> bool:
        enough = len(readings) - first >= _LEAST_READINGS
        return enough and readings[-1][0] - readings[first][0] >= self.hold_seconds - 1e-6

    def _already_called(self, hold: _Hold) -> Verdict | None:
        """The verdict that this fold has had, unless another card now lies beside it."""
        if self._called is None:
            return None
        fold, verdict = self._called
        is_same = fold.joined(hold.fold) and hold.beside.card in (None, verdict.card)
        return verdict if is_same else None

    def _pooled(self, hold: _Hold) -> SeenFold:
        box = self.boxes[hold.box]
        reading = pooled([reading for _, reading in hold.readings], box.carpet.layout)
        return SeenFold(box, reading, hold.beside, hold.box)
