"""What the camera saw: the one result that passes from the reader to the judge and the overlay."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from magicfold.face import Face
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.words import tr

Point = tuple[float, float]


@dataclass(frozen=True)
class CellReading:
    """One cell of a photographed face.

    `candidates` holds every icon that the cell may be, likeliest first; a sure cell has one.
    `confidence` is the probability that the first is right, and `chances` that of each.
    `corners_xy` runs clockwise from the cell's top left, as shares (0 to 1) of the upright
    photo's width and height. `tapped` says that a person named the icon.
    """

    candidates: tuple[Icon, ...]
    confidence: float
    corners_xy: tuple[Point, ...]
    tapped: bool = False
    chances: tuple[float, ...] = ()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], icons: Mapping[str, Icon]) -> Self:
        """The inverse of `to_json`. `icons` holds the carpet's icons by their notation."""
        return cls(
            tuple(icons[name] for name in stored["candidates"]),
            stored["confidence"],
            tuple((x, y) for x, y in stored["corners_xy"]),
            stored["tapped"],
        )

    @property
    def icon(self) -> Icon:
        return self.candidates[0]

    @property
    def sure(self) -> bool:
        return len(self.candidates) == 1

    def to_json(self) -> dict[str, Any]:
        return {
            "color": self.icon.color,
            "symbol": self.icon.symbol,
            "confidence": round(self.confidence, 4),
            "sure": self.sure,
            "tapped": self.tapped,
            "candidates": [str(icon) for icon in self.candidates],
            "corners_xy": [[round(x, 4), round(y, 4)] for x, y in self.corners_xy],
        }


@dataclass(frozen=True)
class Reading:
    """A grid of icons, or a retake with its reason.

    `grid` keeps whatever was found, even in a retake; `cells` is empty unless the reading is ok.
    `shape_certain` says that the grid is the whole face, so that only its icons can be in doubt.
    `touched` says that a hand is on the cloth or at its edge, if only a fingertip.
    `whole` is the probability that the grid is the whole face.
    """

    status: Literal["ok", "retake"]
    reason_code: str
    reason: str
    grid: tuple[tuple[CellReading, ...], ...] = ()
    shape_certain: bool = False
    model: str = ""
    touched: bool = False
    whole: float = 0.0

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], layout: Layout) -> Self:
        """The reading that `to_json` described, on a carpet with this layout."""
        icons = {str(icon): icon for icon in layout.icons}
        return cls(
            stored["status"],
            stored["reason_code"],
            stored["reason"],
            tuple(tuple(CellReading.from_json(cell, icons) for cell in r) for r in stored["grid"]),
            stored["shape_certain"],
            stored["model"],
            stored["touched"],
            stored.get("whole", float(stored["shape_certain"])),
        )

    @property
    def cells(self) -> tuple[tuple[CellReading, ...], ...]:
        return self.grid if self.status == "ok" else ()

    @property
    def face(self) -> Face | None:
        """The face that shows, or None for a retake."""
        if self.status != "ok":
            return None
        return Face(tuple(tuple(cell.icon for cell in row) for row in self.grid))

    def to_json(self) -> dict[str, Any]:
        grid = [[cell.to_json() for cell in row] for row in self.grid]
        return {
            "status": self.status,
            "reason_code": self.reason_code,
            "reason": self.reason,
            "cells": grid if self.status == "ok" else [],
            "grid": grid,
            "shape_certain": self.shape_certain,
            "whole": round(self.whole, 4),
            "touched": self.touched,
            "model": self.model,
        }

    def __str__(self) -> str:
        return str(
            self.face.in_words() if self.face else tr("Retake: {reason}", reason=self.reason)
        )
