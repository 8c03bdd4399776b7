"""The "Scan to play" card, which lets guests at a table open the page on their own phones."""

from magicfold.art.artwork.palette import GOLD, INK, IVORY, MUTED, NIGHT
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.pdf import paper_size, to_pdf
from magicfold.art.drawing.qr import qr_square
from magicfold.art.drawing.shapes import (
    Drawing,
    Group,
    Part,
    Shape,
    Text,
    group,
    line,
    place,
    rect,
    star,
)
from magicfold.words import tr

_WIDTH, _HEIGHT = 94.0, 126.0  # Four fit both A4 and Letter, within a printer's margins.
_QR_SIDE = 48.0
_TEXT_SIZE = 3.3


def scan_to_play_pdf(url: str, *, on_wifi: bool, warns: bool, paper: str = "a4") -> bytes:
    """Four cards to cut out. `warns` is for a certificate that browsers warn of."""
    steps: list[str] = [tr("Point your camera at the code, and tap the link.")]
    if on_wifi:
        steps.insert(0, tr("Join the Wi-Fi: ______________________________"))
    if warns:
        steps.append(
            tr(
                "Your phone warns once. On an iPhone, tap Show Details, then visit this "
                "website. On Android, tap Advanced, then Proceed."
            )
        )
    width, height = paper_size(paper)
    card = _card(url, steps)
    cards = [
        place(card, width / 2 + across * _WIDTH, height / 2 + down * _HEIGHT)
        for across in (-1, 0)
        for down in (-1, 0)
    ]
    return to_pdf([Drawing(width, height, tuple(cards))], title=tr("Scan to play"))


def _card(url: str, steps: list[str]) -> Group:
    middle, edge = _WIDTH / 2, line((0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT), (0, 0))
    parts: list[Part] = [
        Shape(edge, None, MUTED, 0.15),
        Shape(rect(5, 5, _WIDTH - 10, 25, 4), NIGHT),
        *(Shape(star(x, 15, 2.6, 1.1), GOLD) for x in (12, _WIDTH - 12)),
        Text(tr("Scan to play"), middle, 18, 9.5, IVORY, "title", "center", _WIDTH - 34),
        Text(tr("Judge a fold, learn one, or run a race"), middle, 25.5, 3.6, GOLD, align="center"),
        place(qr_square(url, _QR_SIDE), middle - _QR_SIDE / 2, 36),
    ]
    y = 94.0
    for number, step in enumerate(steps, 1):
        lines = paragraph(Text(step, 13, y, _TEXT_SIZE, INK, max_width=_WIDTH - 20))
        parts += [Text(str(number), 7, y, _TEXT_SIZE, INK, "bold"), *lines]
        y = lines[-1].y + 2 * _TEXT_SIZE
    return group(*parts, shared=True)
