"""What printed sheets have in common: margins, cut marks and the line at the foot."""

from collections.abc import Sequence
from dataclasses import dataclass

from magicfold.art.artwork.palette import INK, MUTED
from magicfold.art.drawing.shapes import Drawing, Part, Shape, Text, line
from magicfold.words import tr

MARGIN = 10.0  # home printers leave up to about 6 mm blank
FOLD_DASH = (1.6, 1.4)


@dataclass(frozen=True)
class Paper:
    """In millimeters."""

    width: float
    height: float

    def page(self, *parts: Part, bookmark: str = "") -> Drawing:
        return Drawing(self.width, self.height, parts, bookmark)

    def footer(self, text: str) -> Text:
        room = self.width - 2 * MARGIN
        return Text(
            text, self.width / 2, self.height - 7.5, 2.6, MUTED, align="center", max_width=room
        )


def card_number(number: int) -> str:
    return tr("No. {number}", number=number)


def cut_marks(xs: Sequence[float], ys: Sequence[float]) -> Shape:
    """Ticks outside a grid, in line with each of its cuts."""
    near, far = 0.8, 5.0
    ticks = [line((x, ys[0] - near), (x, ys[0] - far)) for x in xs]
    ticks += [line((x, ys[-1] + near), (x, ys[-1] + far)) for x in xs]
    ticks += [line((xs[0] - near, y), (xs[0] - far, y)) for y in ys]
    ticks += [line((xs[-1] + near, y), (xs[-1] + far, y)) for y in ys]
    return Shape("".join(ticks), stroke=INK, width=0.15)
