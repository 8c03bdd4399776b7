"""Matches a deck's entry pictures to the carpet's icons, colors and symbols, as one assignment."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from magicfold.box.carpet import Carpet
from magicfold.card import Entry
from magicfold.layout import Layout
from magicfold.models.card_maps import Carrier, Shows
from magicfold.models.pixels import Array
from magicfold.vision.cards.entry_colors import color_odds, nearly_gray, unlike_any_color
from magicfold.vision.cards.entry_looks import Looks, carpet_looks
from magicfold.vision.cards.grouping import A_DECK, Grouped

# Chosen on calibration boxes. A symbol's least cosine, and the lead that is worth a log odds of 1:
# on a few cards, and in a deck.
_SYMBOL = {False: (0.66, 0.05), True: (0.42, 0.04)}
_OTHER_DRAWING = 0.2  # so far behind the deck's best likeness of a symbol, it may be another one
_FAINT_SYMBOL = 0.46  # the cosine from which on what seems blank is a symbol
# Log odds that a symbol has no color, on a tile and in ink: the weight of the net's own, that of
# `unlike_any_color`, and a bias.
_NO_COLOR = {False: (0.86, 0.21, 0.32), True: (1.2, 1.7, -7.3)}
_MOSTLY, _ONE_GROUND = 0.65, 20  # a share of the symbols, and a distance of 255
_OTHER_GROUND = 45  # of 255
_SURE, _STRAY = 0.99, 0.1  # a probability, and the weight of what the carpet lacks
# Log odds for a name: that a card gives, that a look-alike has, that an unlike picture has.
_NAMED, _ALIKE, _TAKEN, _NEAR = 4.0, 6.0, -5.0, 1.5


@lru_cache(maxsize=8)
def candidates(layout: Layout) -> dict[tuple[bool, ...], Entry]:
    """One entry for each set of cells that an entry can ask for."""
    entries = [Entry(), *(layout.entry(icon.color, icon.symbol) for icon in layout.icons)]
    entries += [layout.entry(color, None) for color in layout.colors]
    entries += [layout.entry(None, symbol) for symbol in layout.symbols]
    return {tuple(map(entry.is_met_by, layout.icons)): entry for entry in reversed(entries)}


def votes(entries: Sequence[Entry], layout: Layout) -> Array:
    """Which of the candidates are among these entries."""
    asked = {tuple(map(entry.is_met_by, layout.icons)) for entry in entries}
    return np.array([cells in asked for cells in candidates(layout)])


def _odds(log_odds: Array) -> Array:
    odds: Array = 1 / (1 + np.exp(-log_odds))
    return odds


def _colors(looks: Looks, figured: Array, colors_rgb: Array) -> tuple[Array, Array]:
    """The odds of each color, and that a symbol has none. A deck has them on tiles or in ink."""
    by_net, in_ink = looks.carrier[:, Carrier.NONE].clip(1e-4, 1 - 1e-4), False
    if figured.any() and by_net[figured].mean() < _MOSTLY:
        ground, ink = (
            np.percentile(np.abs(colors - np.median(colors, axis=0)).max(1), 70)
            for colors in (looks.color_rgb[figured], looks.ink_rgb[figured])
        )
        in_ink = (looks.bare | (looks.carrier.argmax(1) == Carrier.INK))[figured].mean() > _MOSTLY
        in_ink |= figured.sum() >= 2 * A_DECK and ground < _ONE_GROUND < ink / 2
    seen_rgb = np.where(in_ink & figured[:, None], looks.ink_rgb, looks.color_rgb)
    tame, odds = looks.shows.argmax(1) != Shows.WILD, np.zeros((len(figured), len(colors_rgb)))
    net_weight, color_weight, bias = _NO_COLOR[bool(in_ink)]
    colorless = net_weight * np.log(by_net / (1 - by_net)) + bias
    if tame.any():
        colorless[tame] += color_weight * unlike_any_color(
            seen_rgb[tame], colors_rgb, in_ink=in_ink
        )
    if (colored := tame & ((colorless < 0) | ~figured)).any():
        odds[colored] = color_odds(seen_rgb[colored], colors_rgb)
    odds[~colored] = 1 / len(colors_rgb)
    # On a carpet with a gray, a symbol on gray may mean that color or any.
    gray = nearly_gray(colors_rgb)
    return odds, _odds(np.where(np.where(colored, gray[odds.argmax(1)], gray.any()), 0, colorless))


@lru_cache(maxsize=4)
def _fits(deck: Grouped, carpet: Carpet) -> tuple[Array, Array]:
    """Groups × candidates: how likely each is by its looks, and whether those can be sure."""
    looks, layout, known = deck.looks, carpet.layout, carpet_looks(carpet)
    seen = looks.symbol.transpose(0, 2, 1)[:, None]
    scores = np.column_stack([(cells @ seen).max(2).mean((1, 2)) for cells in known.symbols])
    likeness, (least, lead) = deck.entries.mean(scores), _SYMBOL[len(deck.surveys) >= A_DECK]
    scores, wild = likeness[deck.entries.of], looks.shows[:, Shows.WILD]
    blank = looks.shows[:, Shows.NOTHING] * _odds((_FAINT_SYMBOL - scores.max(1)) / 0.02)
    figured, icons = 1 - wild - blank, set(layout.icons)
    colors, colorless = np.zeros((len(wild), 1)), np.ones_like(wild)
    if layout.colors:
        colors, colorless = _colors(looks, figured > 0.5, known.colors_rgb)
    if layout.colors and len(icons) == len(layout.symbols):
        grounds = {icon.symbol: layout.colors.index(icon.color) for icon in icons}
        agree = np.array([grounds[name] for name in layout.symbols])[scores.argmax(1)]
        if ((agree == colors.argmax(1)) * figured).sum() < _MOSTLY * figured.sum():
            colorless = np.ones_like(wild)  # each symbol stands alone, in colors of its own
    symbols = np.exp((scores - scores.max(1, keepdims=True)) / lead)
    symbols /= symbols.sum(1, keepdims=True)
    fits, plain = np.zeros((len(wild), len(candidates(layout)))), []
    for number, entry in enumerate(candidates(layout).values()):
        color = colors[:, layout.colors.index(entry.color)] if entry.color else 0
        if entry.symbol is None:
            fits[:, number] = blank * color if entry.color else wild
            plain.append(np.ones(len(likeness), bool))
            continue
        at = layout.symbols.index(entry.symbol)
        alone = not entry.color or sum(icon.symbol == entry.symbol for icon in icons) == 1
        fits[:, number] = figured * symbols[:, at] * ((1 - colorless) * color + alone * colorless)
        plain.append(likeness[:, at] > max(least, likeness[:, at].max() - _OTHER_DRAWING))
    return np.exp(deck.entries.mean(np.log(fits + 1e-5))), np.column_stack(plain)


def _may_have_a_color(deck: Grouped, layout: Layout, choice: Array) -> Array:
    """A deck's symbols of any color share one ground. Where they do not, one has a dull color."""
    any_color = [
        entry.color is None and len({i.color for i in layout.icons if i.symbol == entry.symbol}) > 1
        for entry in candidates(layout).values()
    ]
    colorless: Array = np.take(any_color, choice)
    grounds = deck.entries.mean(deck.looks.color_rgb)[colorless]
    return colorless & (len(grounds) > 1 and np.ptp(grounds, axis=0).max() > _OTHER_GROUND)


def assigned(
    deck: Grouped, carpet: Carpet, named: Array, told: Array
) -> tuple[Array, Array, Array]:
    """Each group's candidate, its odds, and whether it is sure.

    For groups × candidates, `named` counts the named cards that hold both, and `told` is a
    person's word. Pictures that are nearly alike share a name, and unlike ones do not.
    """
    fits, plain = _fits(deck, carpet)
    stray = _STRAY * (1 - fits.sum(1, keepdims=True)).clip(0)
    own = np.log(fits) + _NAMED * named + 100 * told
    bond = ((_NEAR - deck.entries.apart) * 8).clip(_TAKEN, _ALIKE)
    np.fill_diagonal(bond, 0)
    known = told | ((named >= 2) & (own == own.max(1, keepdims=True)))
    alike = (bond.clip(0)[..., None] * known).max(1)
    shares = np.zeros_like(fits)
    for _ in range(6):
        taken = (bond.clip(max=0)[..., None] * shares).min(1)
        weights = np.exp((own + alike + taken).clip(max=300))
        shares = (shares + weights / (weights.sum(1, keepdims=True) + stray)) / 2
    odds = weights / (weights.sum(1, keepdims=True) + stray)
    choice, vouched = odds.argmax(1), known | (alike > _ALIKE / 2)
    plain = plain & ~_may_have_a_color(deck, carpet.layout, choice)[:, None]
    return choice, odds.max(1), ((odds > _SURE) & (plain | vouched)).any(1)
