"""Another flat photo for a carpet that is enrolled already, with nothing to name again."""

from dataclasses import replace

import numpy as np

from magicfold.box.carpet import Carpet, CellPicture
from magicfold.errors import MagicfoldError
from magicfold.icon import Icon
from magicfold.models.measures import SYMBOL
from magicfold.models.pixels import Array
from magicfold.models.regions import Condition
from magicfold.vision.enroll.enrollment import SAME_ART, Enrollment
from magicfold.vision.enroll.flat import flat_cells
from magicfold.vision.enroll.orientation import Placement, placements
from magicfold.vision.identify.gallery import gallery_of
from magicfold.vision.identify.identity import identify
from magicfold.words import tr

# Shares of the cells. The new light may shift colors, which is why the photo is wanted, so the
# symbols carry the proof. Colors only have to favour one way round clearly.
_LEAST_CLEAR, _LEAST_AGREEING, _LEAD = 0.85, 0.5, 0.25
_LEAST_WHOLE = 0.5  # the identifier's probability that nothing lies on a cell


def add_photo(carpet: Carpet, image_rgb: Array, label: str) -> Enrollment:
    """The carpet with a picture of each cell that the photo shows clearly."""
    layout = carpet.layout
    cells = flat_cells(image_rgb, [(layout.rows, layout.columns)], label)
    found = identify(cells.small, gallery_of(carpet))
    placement = _placement(found.likeliest, placements(layout, cells.shape))
    known = found.pairs.numbers[found.best, SYMBOL] > SAME_ART
    if placement:
        known &= _same(found.likeliest, placement)[0]
    if placement is None or known.mean() < _LEAST_CLEAR:
        raise MagicfoldError(
            tr(
                "The carpet in {label} is not clearly this one, so nothing was added. Lay it "
                "flat and bare, and photograph it without glare. A different carpet needs its "
                "own enrollment.",
                label=label,
            ),
            code="other_carpet",
        )
    # A picture of a token or a thumb would teach the reader to take one for an icon.
    clear = known & (found.condition[:, Condition.WHOLE] > _LEAST_WHOLE)
    photo = 1 + max(picture.photo for picture in carpet.pictures)
    had = {picture.jpeg for picture in carpet.pictures}
    shown = (CellPicture(placement.cells[n], photo, cells.listed[n]) for n in np.flatnonzero(clear))
    new = [picture for picture in shown if picture.jpeg not in had]
    if not new:
        message = tr(
            "Nothing was added: {label} has no clear cell that the carpet lacks.", label=label
        )
        raise MagicfoldError(message, code="nothing_new")
    left_out = tr(
        "Cells that are covered or unclear in {label} were left out: {cells}.",
        label=label,
        cells=(~clear).sum(),
    )
    warnings = () if clear.all() else (left_out,)
    return Enrollment(replace(carpet, pictures=(*carpet.pictures, *new)), warnings)


def _same(seen: tuple[Icon, ...], placement: Placement) -> tuple[Array, Array]:
    """For each cell, whether it has the placement's symbol, and whether its whole icon."""
    pairs = list(zip(seen, placement.icons, strict=True))
    return np.array([a.symbol == b.symbol for a, b in pairs]), np.array([a == b for a, b in pairs])


def _placement(seen: tuple[Icon, ...], choices: list[Placement]) -> Placement | None:
    """The one way round that the symbols allow and the colors favour."""
    namings = {choice.icons: choice for choice in reversed(choices)}.values()
    fitting = [each for each in namings if _same(seen, each)[0].mean() >= _LEAST_CLEAR]
    agreeing = {each: float(_same(seen, each)[1].mean()) for each in fitting}
    best, second, *_ = *sorted(agreeing.values(), reverse=True), 0.0, 0.0
    is_clear = best >= max(_LEAST_AGREEING, second + _LEAD)
    return max(fitting, key=agreeing.__getitem__) if is_clear else None
