"""The sheet that tells a table how to stack its spell cards."""

from collections.abc import Sequence

from magicfold.art.artwork.cell_art import CellArt
from magicfold.art.artwork.emblems import emblem_row, reward
from magicfold.art.artwork.palette import HAIRLINE, INK, MUTED
from magicfold.art.artwork.tiles import entry_tiles
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.pdf import paper_size, to_pdf
from magicfold.art.drawing.shapes import Drawing, Group, Part, Shape, Text, group, line, place
from magicfold.deck import SpellCard
from magicfold.words import in_words, joined, tr, trc

Hands = Sequence[Sequence[SpellCard]]

_MARGIN = 14.0
_TOP = 46.0
_LABEL_WIDTH = 10.0
_TALLEST_ROW = 26.0
_HOW = tr(
    "Somebody who does not play here stacks the cards face down: card 1 on top, "
    "and the last at the bottom. Put any others away. Do not shuffle. Deal each "
    "four to tokens 1 to 4, and when the stack runs out, start it again in the "
    "same order."
)


def deal_pdf(
    title: str, subtitle: str, races: Sequence[Hands], art: CellArt, *, paper: str
) -> bytes:
    """A page for each race, with a row for each hand of four cards."""
    width, height = paper_size(paper)
    inner, pages = width - 2 * _MARGIN, []
    for number, hands in enumerate(races, start=1):
        race = (
            tr("Race {number} of {total}", number=number, total=len(races)) if races[1:] else None
        )
        parts: list[Part] = [
            Text(title, _MARGIN, 20, 8, INK, "title", max_width=inner),
            Text(joined([subtitle, race], " · "), _MARGIN, 27, 4.2, MUTED, max_width=inner),
            *paragraph(Text(_HOW, _MARGIN, 33.5, 3.2, INK, max_width=inner)),
        ]
        row = min(_TALLEST_ROW, (height - _TOP - 10) / len(hands))
        column = (inner - _LABEL_WIDTH) / len(hands[0])
        for index, hand in enumerate(hands):
            top = _TOP + index * row
            parts.append(Shape(line((_MARGIN, top), (width - _MARGIN, top)), None, HAIRLINE, 0.25))
            parts.append(
                Text(
                    trc("of four cards", "Hand"),
                    _MARGIN,
                    top + 4.5,
                    2.4,
                    MUTED,
                    max_width=_LABEL_WIDTH,
                )
            )
            parts.append(Text(str(index + 1), _MARGIN, top + 10, 5.5, INK, "title"))
            for token, spell in enumerate(hand):
                card = _card(spell, index * len(hand) + token + 1, art, column - 3, row)
                parts.append(place(card, _MARGIN + _LABEL_WIDTH + token * column, top))
        pages.append(Drawing(width, height, tuple(parts)))
    return to_pdf(pages, title=title)


def _card(spell: SpellCard, number: int, art: CellArt, width: float, height: float) -> Group:
    tiles, across, down = entry_tiles(spell.card, art)
    scale = min((width - 13) / across, (height - 6.2) / down)
    return group(
        Text(str(number), 6, 5.6, 3.6, INK, "bold", "center"),
        emblem_row(reward(spell.clouds, spell.djinn), 6, 9.6, 4, 11),
        place(tiles, 13, 1.4, scale),
        Text(in_words(spell.card), 0, height - 1.6, 2.4, MUTED, max_width=width),
    )
