"""Cards on paper: many to a sheet for a home printer, or one to a page for a print shop."""

from collections.abc import Sequence

from magicfold.art.artwork.deck_look import DeckLook
from magicfold.art.artwork.palette import WHITE
from magicfold.art.drawing.shapes import Drawing, Group, Shape, blend, place, rect
from magicfold.art.sheets.card_back import card_back
from magicfold.art.sheets.margins import Paper, cut_marks
from magicfold.errors import MagicfoldError
from magicfold.words import tr

_BLANK_EDGE = 6.0  # what a home printer cannot reach
_SHEET_BLEED = 2.0


def card_sheets(
    fronts: Sequence[Group], look: DeckLook, paper: Paper, *, backs: bool, bookmark: str = ""
) -> list[Drawing]:
    """Each sheet's fronts, then its backs, placed to meet them when it turns on its long edge."""
    width, height = look.size
    xs, ys = _cuts(paper.width, width), _cuts(paper.height, height)
    spots = [(x, y) for y in ys[:-1] for x in xs[:-1]]
    if not spots:
        raise MagicfoldError(
            tr(
                "A card of {width:g}×{height:g} mm does not fit this paper. Choose a smaller "
                'size, or the format "shop" or "images".',
                width=width,
                height=height,
            ),
            code="bad_size",
        )
    cut = Shape(rect(0, 0, width, height), stroke=blend(look.border, WHITE, 0.4), width=0.1)
    pages = []
    for start in range(0, len(fronts), len(spots)):
        batch = fronts[start : start + len(spots)]
        laid = spots[: len(batch)]
        pages.append(
            paper.page(
                _ground(laid, look, 0.8),
                *(place(front, *at) for front, at in zip(batch, laid, strict=True)),
                *(place(cut, *at) for at in laid),
                cut_marks(xs, ys),
                bookmark="" if start else bookmark,
            )
        )
        if backs:
            behind = [(paper.width - x - width, y) for x, y in laid]
            cards = (place(card_back(look), *at) for at in behind)
            pages.append(paper.page(_ground(behind, look, _SHEET_BLEED), *cards))
    return pages


def card_page(side: Group, look: DeckLook, bleed: float) -> Drawing:
    """A front or a back alone, with that many millimeters to cut off on every side."""
    width, height = (length + 2 * bleed for length in look.size)
    ground = Shape(rect(-1, -1, width + 2, height + 2), look.border)
    return Drawing(width, height, (ground, place(side, bleed, bleed)), bleed=bleed)


def back_page(look: DeckLook, bleed: float) -> Drawing:
    """Its picture reaches a little past the page, so that the last pixel is covered too."""
    return card_page(card_back(look, bleed + 0.3), look, bleed)


def _cuts(length: float, card: float) -> list[float]:
    count = int((length - 2 * _BLANK_EDGE) // card)
    return [(length - count * card) / 2 + n * card for n in range(count + 1)]


def _ground(spots: Sequence[tuple[float, float]], look: DeckLook, bleed: float) -> Shape:
    width, height = (length + 2 * bleed for length in look.size)
    return Shape("".join(rect(x - bleed, y - bleed, width, height) for x, y in spots), look.border)
