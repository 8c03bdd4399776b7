"""Reads cards of one deck together, and asks about each doubtful picture once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from magicfold.box.carpet import Carpet
from magicfold.card import MAX_ENTRIES, Card
from magicfold.models.pixels import Array
from magicfold.solver.decks.difficulty import grade
from magicfold.vision.cards.entry_names import assigned, candidates, votes
from magicfold.vision.cards.grouping import A_DECK, Grouped, grouped
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.words import tr

_CLEARLY_NEARER = 0.6  # to the cards of one reward than to any others; from calibration boxes
_MOSTLY_AGREED = 0.8  # of the cards
_NO_ENTRIES = tr("No entries can be made out on this card.")
_ENTRY_MISSED = tr("This card may have more or fewer entries than were read.")
UNCLEAR = tr("An entry of this card is not clear.")
_NO_SYMBOL = tr("This card shows none of the carpet's symbols.")
_IMPOSSIBLE = tr("No fold shows this card, so it may be misread.")


def _holding(deck: Grouped, names: Sequence[Card | None]) -> Array:
    """Cards × groups: which pictures each named card holds, if it shows as many as it names."""
    holds = np.zeros((len(names), len(deck.entries.apart)), int)
    holds[deck.places[:, 0], deck.entries.of] = 1
    counts = [len(name.entries) if name else -1 for name in names]
    holding: Array = holds * np.equal(counts, [len(s.entries_xy) for s in deck.surveys])[:, None]
    return holding


def _clouds(deck: Grouped, cards: Sequence[SeenCard]) -> list[int | None]:
    """A count is sure where the card is clearly most like the others of that count.

    The net may miscount a whole kind, so all three kinds must show. Where it often counts cards
    that look alike differently, it has no say in this box.
    """
    told = np.array([(card.clouds or 0) * card.counted for card in cards])
    seen = np.array([len(survey.clouds_xy) for survey in deck.surveys])
    kinds = [told == n if n in told else (seen == n) & (told == 0) for n in (1, 2, 3)]
    if any(
        kind.sum() < max(2, len(cards) / 12) * (n not in told) for n, kind in enumerate(kinds, 1)
    ):
        return [int(count) or None for count in told]
    far = np.array([np.median(deck.reward_distances[kind], axis=0) for kind in kinds])
    count, (nearest, second, _) = far.argmin(0) + 1, np.sort(far, 0)
    agreed = (count == seen) & ((count == seen).mean() >= _MOSTLY_AGREED)
    sure = nearest < np.where(agreed, 1, np.isin(count, told) / 2) * _CLEARLY_NEARER * second
    counted = [card.counted for card in cards]
    return [int(each) or None for each in np.where(counted, told, count * sure)]


def read_cards(cards: Sequence[SeenCard], carpet: Carpet) -> list[SeenCard]:
    """With each card read that has no name. None is ever bent to a card that folds."""
    if not (deck := grouped(tuple(card.jpeg for card in cards))):
        return [
            card if card.sure else replace(card, doubt=card.doubt or _NO_ENTRIES) for card in cards
        ]
    layout, entries = carpet.layout, list(candidates(carpet.layout).values())
    names = [card.card if card.sure and card.is_named else None for card in cards]
    named = _holding(deck, names).T @ [votes(n.entries if n else (), layout) for n in names]
    told = np.zeros(named.shape, bool)
    for (number, place), group in zip(deck.places.tolist(), deck.entries.of, strict=True):
        if place in cards[number].told:
            told[group] |= votes([cards[number].told[place]], layout)
    choice, odds, sure = assigned(deck, carpet, named, told)
    symbols = sure & [entries[each].symbol is not None for each in choice]
    of_this_game = len(cards) >= A_DECK and symbols[deck.entries.of].mean() > 0.4
    read = []
    for number, (seen, clouds) in enumerate(zip(cards, _clouds(deck, cards), strict=True)):
        survey, groups = deck.surveys[number], deck.entries.of[deck.places[:, 0] == number]
        if seen.is_named or not len(groups):
            doubt = seen.doubt if seen.is_named else seen.doubt or _NO_ENTRIES
            read.append(replace(seen, clouds=clouds, doubt=doubt))
            continue
        card = Card(tuple(seen.told.get(n, entries[choice[g]]) for n, g in enumerate(groups)))
        doubtful = tuple(n for n, g in enumerate(groups) if not sure[g] and n not in seen.told)
        doubts = {
            _ENTRY_MISSED: not survey.all_entries or len(survey.entries_xy) > MAX_ENTRIES,
            UNCLEAR: doubtful,
            _IMPOSSIBLE: not doubtful and grade(layout, card).solvable is False,
            # Any game's card may have patches of color.
            _NO_SYMBOL: not (of_this_game or symbols[groups].any() or told[groups].any(1).all()),
        }
        doubt = seen.flaw or next((words for words, holds in doubts.items() if holds), None)
        seen = replace(seen, card=card, source="reading", clouds=clouds, doubtful=doubtful)
        read.append(replace(seen, sure=not doubt, doubt=doubt, odds=float(odds[groups].min())))
    return read


def contradicted(cards: Sequence[SeenCard], names: Sequence[Card], carpet: Carpet) -> list[bool]:
    """Which names are against a sure reading, or against what most cards call the same picture."""
    layout, deck = carpet.layout, grouped(tuple(card.jpeg for card in cards))
    given = np.array([votes(name.entries, layout) for name in names])
    read = np.array([votes(card.card.entries if card.card else (), layout) for card in cards])
    differs = np.array((read != given).any(1))
    against = differs & [card.sure for card in cards]
    if deck:
        holds = _holding(deck, names)
        others = holds.sum(0) - holds
        usual = (holds.T @ given - holds[..., None] * given[:, None]) > 0.6 * others[..., None]
        voiced = (holds > 0) & (others >= 2) & usual.any(2)
        odd = (voiced & ~(usual & given[:, None]).any(2)).any(1)
        odd |= ~holds.any(1) & np.array([survey.all_entries for survey in deck.surveys])
        backed = voiced.any(1) & ~odd
        # Even an unsure reading speaks where it is of a card that the list has elsewhere.
        against |= differs & ~backed & (read[:, None] == given).all(2).any(1)
        against |= odd & (backed.mean() > 0.5)  # else the names do not follow the pictures at all
    return list(against.tolist())


@dataclass(frozen=True)
class Question:
    """What one picture shows: an `entry`, a number of `clouds`, or a whole `card`.

    `cards` are those that hold it, by their places in the scan. For an entry, `places` has its
    place on each of them, and `boxes` its left, top, right and bottom, in shares of the card.
    """

    about: Literal["entry", "clouds", "card"]
    cards: tuple[int, ...]
    proposal: str | None
    places: tuple[int, ...] = ()
    boxes: tuple[tuple[float, ...], ...] = ()


def _about_entries(deck: Grouped, cards: Sequence[SeenCard], alone: list[int]) -> list[Question]:
    asked = []
    for group in range(len(deck.entries.apart)):
        held = deck.places[deck.entries.of == group].tolist()
        if held := [(n, at) for n, at in held if n not in alone and at in cards[n].doubtful]:
            boxes = (
                deck.surveys[n].entries_xy[at] / deck.surveys[n].corners_xy[2] for n, at in held
            )
            outlines = tuple(tuple(np.r_[b.min(0), b.max(0)].round(3).tolist()) for b in boxes)
            numbers, places = zip(*held, strict=True)
            proposal = str(cards[numbers[0]].card.entries[places[0]])
            asked.append(Question("entry", numbers, proposal, places, outlines))
    return sorted(asked, key=lambda question: -len(question.cards))


def questions(cards: Sequence[SeenCard]) -> list[Question]:
    """What is left to ask about cards that were read. The first settles the most."""
    deck = grouped(tuple(card.jpeg for card in cards))
    alone = [n for n, card in enumerate(cards) if not card.sure and card.doubt != UNCLEAR]
    asked = _about_entries(deck, cards, alone) if deck else []
    odd = tuple(n for n in alone if cards[n].doubt == _IMPOSSIBLE)
    single = (n for n in alone if n not in odd or len(odd) == 1)
    asked += [Question("card", (n,), str(cards[n].card or "") or None) for n in single]
    asked += [Question("card", odd, None)] * (len(odd) > 1)
    seen = [len(survey.clouds_xy) for survey in deck.surveys] if deck else []
    for count in sorted(set(seen)):
        if numbers := tuple(n for n, c in enumerate(seen) if c == count and not cards[n].clouds):
            asked.append(Question("clouds", numbers, str(count) if 1 <= count <= 3 else None))
    return asked
