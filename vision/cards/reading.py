"""Reads cards unaided: which of the carpet's colors and symbols each entry shows, if any."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from magicfold.box.carpet import Carpet
from magicfold.card import MAX_ENTRIES, Card, Entry
from magicfold.layout import Layout
from magicfold.models.card_maps import Carrier, Shows
from magicfold.models.pixels import Array
from magicfold.solver.decks.difficulty import grade
from magicfold.vision.cards.entry_colors import color_odds, nearly_gray, unlike_any_color
from magicfold.vision.cards.entry_looks import (
    CarpetLooks,
    EntryPlace,
    Looks,
    carpet_looks,
    looks_of,
    white_balance,
)
from magicfold.vision.cards.outlines import sides_of, straightened
from magicfold.vision.cards.survey import Survey
from magicfold.vision.photo.pyramid import Pyramid

# Chosen on the entries of 30 calibration boxes. First probabilities, then cosines.
_SURE_KIND, _SURE_CARRIER, _SURE_COLOR, _LIKELY_COLOR = 0.95, 0.97, 0.98, 0.85
# A symbol's least likeness, and its least lead over the next: on a few cards, and in a deck.
_SURE_SYMBOL = {False: (0.66, 0.2), True: (0.42, 0.15)}
_OTHER_DRAWING = 0.2  # so far behind the deck's best likeness of a symbol, it may be another one
_LIKE_NO_SYMBOL, _LIKE_A_SYMBOL = 0.42, 0.5  # for what seems blank: a plain or a faint symbol
# Log odds that a symbol has no color, on a tile and in ink: the weight of the net's own, that of
# `unlike_any_color`, and a bias. Fitted to the same entries.
_NO_COLOR = {False: (0.86, 0.21, 0.32), True: (1.2, 1.7, -7.3)}
_NOT_TINTED = 0.6  # by the net, the share of symbols with no color, where inks are their own
_CONTRARY = 0.9  # the net's probability, against which no fit is sure
_ONE_DRAWING = 0.8  # the cosine above which two entries of a deck show the same symbol
_MOSTLY_BARE, _ONE_GROUND = 0.7, 20  # a share of the symbols, and a distance of 255
_LEAST_ENTRY_PIXELS = 22
_A_DECK = 6  # cards, from which on their shared style is evidence

_NO_ENTRIES = "No entries can be made out on this card."
_COVERED = "Something lies on this card, or the photo cuts it off."
_SMALL = "This card is too small in the photo to be read."
_ENTRY_MISSED = "This card may have more or fewer entries than were read."
_UNCLEAR = "An entry of this card is not clear."
_NO_SYMBOL = "This card shows none of the carpet's symbols."
_IMPOSSIBLE = "No fold shows this card, so it may be misread."


@dataclass(frozen=True)
class CardReading:
    """A proposal, which is sure unless it has a `doubt`. `doubtful` lists entries by place.

    `colors_likely` is whether each color that it names is at least likely.
    """

    card: Card | None
    doubt: str | None
    doubtful: tuple[int, ...] = ()
    colors_likely: bool = False


def _symbols(looks: Looks, carpet: CarpetLooks, pooled: bool) -> tuple[Array, Array, Array]:
    """For each entry, the likeliest symbol, whether that is sure, and how like it the entry is."""
    scores = np.column_stack(
        [
            (cells @ looks.symbol.transpose(0, 2, 1)[:, None]).max(2).mean((1, 2))
            for cells in carpet.symbols
        ]
    )
    own = scores.argmax(1)
    if pooled:  # a deck draws a symbol the same way each time, so those entries are read as one
        alike = (looks.symbol @ looks.symbol[:, 0].T).max(1)
        weights = np.maximum(alike - _ONE_DRAWING, 0) * looks.shows[:, Shows.SYMBOL] + 1e-9
        scores = weights @ scores / weights.sum(1, keepdims=True)
    second, first = np.sort(np.column_stack([scores, np.zeros(len(scores))]), 1)[:, -2:].T
    best, (least, lead) = scores.argmax(1), _SURE_SYMBOL[pooled]
    clear = (first > least) & (first - second > lead) & (best == own)
    return best, clear & (scores.max(0)[best] - first < _OTHER_DRAWING), first


def _in_ink(looks: Looks, figured: Array) -> bool:
    """Whether these symbols have no tiles: they stand on the paper, or all on one color."""
    if not figured.any():
        return False
    if (looks.bare | (looks.carrier.argmax(1) == Carrier.INK))[figured].mean() > _MOSTLY_BARE:
        return True
    ground, ink = (
        np.percentile(np.abs(colors - np.median(colors, axis=0)).max(1), 70)
        for colors in (looks.color_rgb[figured], looks.ink_rgb[figured])
    )
    return bool(figured.sum() >= 2 * _A_DECK and ground < _ONE_GROUND < ink / 2)


def _colorless(
    looks: Looks, colors_rgb: Array, photo_of: Array, carpet: CarpetLooks, in_ink: bool
) -> Array:
    """The probability that each entry asks for no color, by the net and by its measured color."""
    by_net, by_color = looks.carrier[:, Carrier.NONE].clip(1e-4, 1 - 1e-4), np.zeros(len(photo_of))
    tame = looks.shows.argmax(1) != Shows.WILD
    for photo in np.unique(photo_of[tame]):
        lit_alike = tame & (photo_of == photo)
        by_color[lit_alike] = unlike_any_color(
            colors_rgb[lit_alike], carpet.colors_rgb, in_ink=in_ink
        )
    net_weight, color_weight, bias = _NO_COLOR[in_ink]
    odds = np.exp(net_weight * np.log(by_net / (1 - by_net)) + color_weight * by_color + bias)
    colorless: Array = odds / (1 + odds)
    return colorless


def _entries(
    looks: Looks, photo_of: Array, carpet: Carpet, pooled: bool
) -> tuple[list[Entry], Array, Array]:
    """What each entry asks for, whether that is sure, and whether its color is likely."""
    layout, known = carpet.layout, carpet_looks(carpet)
    shows = looks.shows.argmax(1)
    symbol, clear_symbol, likeness = _symbols(looks, known, pooled)
    blank, wild = shows == Shows.NOTHING, shows == Shows.WILD
    figured = ~wild & (~blank | (likeness > _LIKE_A_SYMBOL))
    clear_kind = (looks.shows.max(1) > _SURE_KIND) & ~(blank & (likeness > _LIKE_NO_SYMBOL))
    if not layout.colors:
        names = [
            layout.symbols[n] if shown else None for n, shown in zip(symbol, figured, strict=True)
        ]
        sure = clear_kind & (wild | (figured & clear_symbol))
        return [layout.entry(None, name) for name in names], sure, np.ones_like(sure)
    by_net = looks.carrier[:, Carrier.NONE]
    in_ink = _in_ink(looks, figured) and by_net[figured].mean() < _NOT_TINTED
    inked = figured if in_ink else looks.carrier.argmax(1) == Carrier.INK
    colors_rgb = np.where(in_ink & figured[:, None], looks.ink_rgb, looks.color_rgb)
    colorless = _colorless(looks, colors_rgb, photo_of, known, bool(in_ink))
    colored = ~wild & ((colorless < 0.5) | ~figured)
    odds = np.zeros((len(shows), len(layout.colors)))
    for photo in np.unique(photo_of[colored]):
        under_one_light = colored & (photo_of == photo)
        odds[under_one_light] = color_odds(colors_rgb[under_one_light], known.colors_rgb)
    color, gray = odds.argmax(1), nearly_gray(known.colors_rgb)
    sure = clear_kind & (clear_symbol | ~figured)
    sure &= wild | (np.where(colored, 1 - colorless, colorless) > _SURE_CARRIER)
    sure &= wild | (np.where(colored, by_net, 1 - by_net) < _CONTRARY)
    sure &= ~colored | (odds.max(1) > _SURE_COLOR)
    # On a carpet with a gray, a symbol on gray may mean that color or any.
    sure &= ~figured | np.where(colored, ~gray[color], not gray.any())
    # A deck puts its colors either in the ink or behind it. A symbol's own ink is no color.
    if (icons := figured & colored).any():
        sure &= ~icons | (inked == (inked[icons].mean() > 0.5))
    entries = [
        layout.entry(
            layout.colors[color[place]] if colored[place] else None,
            layout.symbols[symbol[place]] if figured[place] else None,
        )
        for place in range(len(shows))
    ]
    sure &= [entry.icon in (None, *layout.icons) for entry in entries]
    return entries, sure, ~colored | (odds.max(1) > _LIKELY_COLOR)


def _doubt(
    card: Card, survey: Survey, clear: bool, symbols_seen: bool, layout: Layout
) -> str | None:
    if survey.covered:
        return _COVERED
    if min(sides_of(entry_xy).min() for entry_xy in survey.entries_xy) < _LEAST_ENTRY_PIXELS:
        return _SMALL
    if not survey.all_entries or len(survey.entries_xy) > MAX_ENTRIES:
        return _ENTRY_MISSED
    if grade(layout, card).solvable is False:
        return _IMPOSSIBLE
    if not clear:
        return _UNCLEAR
    return None if symbols_seen else _NO_SYMBOL  # any game's card may have patches of color


def read_cards(cards: Sequence[tuple[Pyramid, Survey]], carpet: Carpet) -> list[CardReading]:
    """Read cards of one deck together. A doubtful reading is never bent to a card that folds."""
    by_photo = defaultdict(list)
    for photo, survey in cards:
        by_photo[photo].append(straightened(photo, survey.corners_xy, (48, 48)))
    gains = {photo: white_balance(np.array(pictures)) for photo, pictures in by_photo.items()}
    boxes = [
        EntryPlace(photo, entry_xy, gains[photo])
        for photo, survey in cards
        for entry_xy in survey.entries_xy[:MAX_ENTRIES]
    ]
    if not boxes:
        return [CardReading(None, _NO_ENTRIES)] * len(cards)
    pooled = len(cards) >= _A_DECK
    looks = looks_of(boxes, 4 if pooled else 1)
    entries, sure, likely = _entries(
        looks, np.array([id(box.photo) for box in boxes]), carpet, pooled
    )
    known = sure & [entry.symbol is not None for entry in entries]
    readings, end = [], 0
    for _, survey in cards:
        start, end = end, end + min(len(survey.entries_xy), MAX_ENTRIES)
        if start == end:
            readings.append(CardReading(None, _NO_ENTRIES))
            continue
        card = Card(tuple(entries[start:end]))
        doubtful = tuple(np.flatnonzero(~sure[start:end]).tolist())
        symbols_seen = known[start:end].any() or (pooled and known.mean() > 0.4)
        doubt = _doubt(card, survey, not doubtful, bool(symbols_seen), carpet.layout)
        readings.append(CardReading(card, doubt, doubtful, bool(likely[start:end].all())))
    return readings
