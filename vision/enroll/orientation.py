"""Finds which way round a layout lies in a photo, from its pattern of colors and symbols."""

from dataclasses import dataclass

import numpy as np

from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.models.pixels import Array, turned
from magicfold.vision.enroll.color_names import unsuitability
from magicfold.vision.enroll.distances import CellDistances, cell_distances
from magicfold.vision.enroll.flat import FlatCells
from magicfold.vision.enroll.preview import namings_preview
from magicfold.vision.locate.grid import cell_name
from magicfold.words import in_words, joined, sentences, tr, trc
from magicfold.words.messages import named

# The side that the photo shows, and how far it is turned clockwise from the layout's listing.
ORIENTATIONS = tuple(
    f"{side}{turn}" for side in ("front", "back") for turn in ("", "-90", "-180", "-270")
)
# A cell does not fit its name if it is this much nearer to other cells than to its namesakes;
# or, like no others, is simply this far from them. Chosen on held-out carpets.
_NEARER_OTHERS, _TOO_FAR = 0.25, 0.8
_ODD = 0.7  # of a misfit: worth a warning
_PATTERN_TIE = 0.02
_HUE_TIE = 2.5  # mean unsuitability of the color names
_WRONG_HUE = 45.0


class AmbiguousOrientation(MagicfoldError):
    """The layout fits the photo in several ways that name the cells differently."""

    def __init__(self, choices: tuple[str, ...], preview_png: bytes) -> None:
        super().__init__(
            tr(
                "The layout fits the photo in {number} ways, which name the cells differently. "
                "Look at the preview, and choose an orientation: {choices}.",
                number=len(choices),
                choices=joined(choices),
            ),
            code="ambiguous_orientation",
        )
        self.choices = choices
        self.preview_png = preview_png


@dataclass(frozen=True)
class Placement:
    """One way to lay a layout on a photo."""

    name: str
    cells: tuple[int, ...]  # the cell number at each place of the photo, row by row
    icons: tuple[Icon, ...]


def placements(layout: Layout, shape: tuple[int, int]) -> list[Placement]:
    """Every way that a side of the layout has this shape."""
    front = np.arange(layout.rows * layout.columns).reshape(layout.rows, layout.columns)
    back = front + front.size if layout.back else front[:, ::-1]
    found = []
    for index, name in enumerate(ORIENTATIONS):
        numbers = turned(back if index >= 4 else front, index % 4)
        if numbers.shape == shape:
            cells = tuple(numbers.ravel().tolist())
            found.append(Placement(name, cells, tuple(layout.icons[cell] for cell in cells)))
    return found


def _agreement(distance: Array, names: list[str]) -> tuple[float, Array]:
    """How much nearer namesakes are than others, and each cell's misfit, where 1 is too much."""
    same = np.equal.outer(names, names)
    namesakes = same & ~np.eye(len(names), dtype=bool)
    if not namesakes.any() or same.all():
        return 0.0, np.zeros(len(names))
    misfit = np.zeros(len(names))
    for cell in np.flatnonzero(namesakes.any(1)):
        own = np.median(distance[cell, namesakes[cell]])
        nearest = min(np.median(distance[cell, row]) for row in same[~same[cell]])
        misfit[cell] = max((own - nearest) / _NEARER_OTHERS, own / _TOO_FAR)
    return float(distance[~same].mean() - distance[namesakes].mean()), misfit


def _fit(placement: Placement, alike: CellDistances) -> tuple[float, Array]:
    color = (alike.color + alike.learned_color) / 2
    by_color = _agreement(color, [icon.color for icon in placement.icons])
    by_symbol = _agreement(alike.symbol, [icon.symbol for icon in placement.icons])
    return by_color[0] + by_symbol[0], np.maximum(by_color[1], by_symbol[1])


def _hue_costs(placement: Placement, alike: CellDistances) -> dict[str, float]:
    colors = np.array([icon.color for icon in placement.icons])
    costs = {
        name: unsuitability(name, alike.grounds_rgb[colors == name])
        for name in set(colors.tolist())
    }
    return {
        name: float(np.median(cost)) for name, cost in sorted(costs.items()) if cost is not None
    }


def _title(orientation: str) -> str:
    """A translation keeps the word that `--orientation` takes beside its own."""
    side, dash, degrees = orientation.partition("-")
    if side == "front":
        return trc("orientation", "front{turn}", turn=dash + degrees)
    return trc("orientation", "back{turn}", turn=dash + degrees)


def orient(
    cells: FlatCells, choices: list[Placement], orientation: str | None, label: str
) -> tuple[Placement, list[str]]:
    """The one placement that fits the photo, with any warnings."""
    if orientation is not None:
        names = ", ".join(choice.name for choice in choices)
        choices = [choice for choice in choices if choice.name == orientation.strip().lower()]
        if not choices:
            message = tr(
                '"{orientation}" is no orientation for this photo. Choose from: {names}.',
                orientation=orientation[:40],
                names=names,
            )
            raise MagicfoldError(message, code="bad_orientation")
    alike = cell_distances(cells)
    fits = {choice: _fit(choice, alike) for choice in choices}
    best = max(choices, key=lambda choice: fits[choice][0])
    fitting = [
        c for c in choices if fits[c][0] > fits[best][0] - _PATTERN_TIE and fits[c][1].max() < 1
    ]
    if not fitting:
        worst = int(fits[best][1].argmax())
        if orientation is None:
            cause = tr("The layout fits {label} no way round.", label=label)
        else:
            cause = tr("The layout does not fit {label} that way round.", label=label)
        where = tr(
            "At best, the cell in {cell_name} of the photo would be the {icon}, but it does not "
            "look like its namesakes. Check the layout.",
            cell_name=cell_name(worst, cells.shape[1]),
            icon=best.icons[worst],
        )
        raise MagicfoldError(sentences(cause, where), code="layout_does_not_fit")
    hues = {choice: _hue_costs(choice, alike) for choice in fitting}
    means = {choice: np.mean(list(costs.values()) or [0]) for choice, costs in hues.items()}
    namings: dict[tuple[Icon, ...], Placement] = {}
    for choice in fitting:
        if means[choice] < min(means.values()) + _HUE_TIE:
            namings.setdefault(choice.icons, choice)
    if len(namings) > 1:
        panels = {
            _title(c.name): [in_words(icon) for icon in icons] for icons, c in namings.items()
        }
        open_choices = tuple(choice.name for choice in namings.values())
        raise AmbiguousOrientation(open_choices, namings_preview(cells.pictures, panels))
    (chosen,) = namings.values()
    odd = [name for name, cost in hues[chosen].items() if cost > _WRONG_HUE]
    warnings: list[str] = [
        tr("The cells that the layout calls {name} do not look {name}.", name=named(name, None))
        for name in odd
    ]
    if (misfit := fits[chosen][1]).max() > _ODD:
        worst = int(misfit.argmax())
        warnings.append(
            tr(
                "The cell in {cell_name} of {label} looks little like its namesakes. Check "
                "that it is the {icon}.",
                cell_name=cell_name(worst, cells.shape[1]),
                label=label,
                icon=chosen.icons[worst],
            )
        )
    return chosen, warnings
