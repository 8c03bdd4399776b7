"""The rules of the race on one page, in our own words."""

from collections.abc import Sequence

from magicfold.art.artwork.cell_art import CellArt
from magicfold.art.artwork.emblems import CLOUD, COBRA, DJINN, centered
from magicfold.art.artwork.palette import DEEP_TEAL, GOLD, INK, MUTED
from magicfold.art.artwork.tiles import entry_tiles
from magicfold.art.drawing.lettering import paragraph
from magicfold.art.drawing.shapes import Drawing, Part, Shape, Text, line, place
from magicfold.art.sheets.margins import Paper
from magicfold.art.sheets.tokens import initiative_token
from magicfold.card import Card, Entry
from magicfold.games.magic_fold.components import Token
from magicfold.words import tr

_MARGIN = 14.0
_GUTTER = 8.0
_TEXT = 3.55

_SETTING_UP = (
    tr(
        "Everyone gets a carpet, a meeple and one Djinn. Meeples wait on Start, or on "
        "the Rainbow Cloud for a short race. Hide a random cobra token on each dark "
        "cloud, snake side up. Shuffle the cards; for a first game, keep to the basic "
        "ones. Have a 30-second timer at hand."
    ),
)
_ROUND = (
    tr(
        "1. Line up the four initiative tokens with a hidden card beside each, and turn all four "
        "cards up together."
    ),
    tr("2. Everyone folds at once, racing to make their carpet show any one of those cards."),
    tr(
        "3. Done? Put the carpet down and grab that card with its token. There is no changing your "
        "mind. The first grab starts the timer; hands off when it rings, or when all have a card."
    ),
    tr(
        "4. Check the carpets, lowest token first. A match earns the token, then the card, and "
        "then the space where you stop has its say. A miss, or no card at all, earns one Djinn."
    ),
    tr("5. Put the tokens back and discard all four cards. Reshuffle when the deck runs out."),
)
_MATCHING = (
    tr(
        "Crease only along the lines between cells. What counts is what shows from "
        "above: exactly one whole cell for each picture on the card, in any order. "
        "Four cells must form a square."
    ),
)
_CLOUDS = (
    tr(
        "Each cloud on your card or token flies you one space. Stop at an arrow's tail "
        "and you follow it. Being pushed is a move too, but nobody goes behind Start. "
        "The first to reach the Sky Palace wins on the spot."
    ),
)
_DJINN = (
    tr(
        "Give one back to have a wrong cell count as right. At least one picture other "
        "than ? must truly match, and no Djinn mends a wrong number of cells or a "
        "wrong shape. You may hold three. One that you gain in a check cannot be spent "
        "in it."
    ),
)
_COBRAS = (
    tr(
        "Stop on a cobra token and you must turn it over, do what it says, and take it "
        "off the track."
    ),
)
_FEWER_PLAYERS = (
    tr(
        "Add a spare meeple, the Shadow Rider. It takes the lowest token that is left, "
        "with its card, and always matches. It collects no Djinn, and only a cobra "
        "that moves it back can harm it. With token 1 it pushes whoever leads, but "
        "never itself. It can win."
    ),
)
_CHAMPIONSHIP = (
    tr(
        "Fly three races, and play out the last round of each. Those who reach the "
        "Palace score 5, 3, 2 and 1 as they arrive; the rest score nothing. The last "
        "race settles a tie."
    ),
)


class _Column:
    """Text and pictures, set one below another."""

    def __init__(self, left: float, top: float, width: float) -> None:
        self.left, self.y, self.width = left, top, width
        self.parts: list[Part] = []

    def section(self, title: str, paragraphs: Sequence[str], emblem: Part | None = None) -> None:
        self.y += 9
        if emblem:
            self.parts.append(centered(emblem, self.left + 4, self.y - 2, 8))
        self.parts.append(
            Text(title, self.left + 9.5 * bool(emblem), self.y, 5.2, DEEP_TEAL, "title")
        )
        self.y += 0.6
        for words in paragraphs:
            lines = paragraph(Text(words, self.left, self.y + 6, _TEXT, max_width=self.width))
            self.parts += lines
            self.y = lines[-1].y


def rules_sheet(tokens: Sequence[Token], art: CellArt, paper: Paper) -> Drawing:
    width = (paper.width - 2 * _MARGIN - _GUTTER) / 2
    left, right = _Column(_MARGIN, 36, width), _Column(_MARGIN + width + _GUTTER, 36, width)
    left.section(tr("Setting up"), _SETTING_UP)
    left.section(tr("A round"), _ROUND)
    left.section(tr("What matches"), _MATCHING)
    icon = art.layout.icons[0]
    looser = {
        Entry(icon.color, None): tr("Any cell of this color"),
        Entry(None, icon.symbol): tr("This symbol, any color"),
    }
    examples = {
        Entry(icon.color, icon.symbol): tr("Just this cell"),
        **(looser if icon.color else {}),
        Entry(): tr("Any cell at all"),
    }
    for index, (entry, meaning) in enumerate(examples.items()):
        tile, side, _ = entry_tiles(Card((entry,)), art)
        middle = left.left + (index + 0.5) * width / 4
        left.parts.append(place(tile, middle - 9, left.y + 4.5, 18 / side))
        left.parts += paragraph(
            Text(meaning, middle, left.y + 26.8, 2.8, MUTED, align="center", max_width=19)
        )
    right.section(tr("Flying"), _CLOUDS, CLOUD)
    for index, token in enumerate(tokens):
        row, column = divmod(index, 2)
        at = (right.left + column * width / 2, right.y + 3 + row * 29.5)
        right.parts.append(place(initiative_token(index + 1, token), *at, width / 92))
    right.y += 61
    right.section(tr("Djinn"), _DJINN, DJINN)
    right.section(tr("Cobras"), _COBRAS, COBRA)
    right.section(tr("With two or three players"), _FEWER_PLAYERS)
    right.section(tr("A Championship"), _CHAMPIONSHIP)
    return paper.page(
        Text(tr("How to play"), _MARGIN, 24, 12, INK, "title"),
        Text(
            tr(
                "Fold fast, fold true, and fly to the Sky Palace. For 2 to 4 players at each table."
            ),
            _MARGIN,
            31,
            3.8,
            MUTED,
            max_width=paper.width - 2 * _MARGIN,
        ),
        Shape(line((_MARGIN, 35), (paper.width - _MARGIN, 35)), stroke=GOLD, width=0.7),
        *left.parts,
        *right.parts,
        paper.footer(
            tr(
                "Magic Fold is a game by Bruno Cathala and Yohan Goh, published by Happy "
                "Baobab. magicfold is not affiliated with them."
            )
        ),
        bookmark=tr("Rules"),
    )
