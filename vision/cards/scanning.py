"""Scans a box of cards that were laid out, a dozen or more to a photo."""

from collections.abc import Sequence
from dataclasses import replace

from magicfold.box.carpet import Carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.deck import Deck
from magicfold.errors import MagicfoldError
from magicfold.vision.cards.learning import learn
from magicfold.vision.cards.naming import ODD_OUTLINE, laid_out, named
from magicfold.vision.cards.reading import contradicted
from magicfold.vision.cards.seen_card import SeenCard
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.words import tr

_LONG_SIDE = 2000


def scan(photos: Sequence[Photo], carpet: Carpet, deck: Deck | None = None) -> list[SeenCard]:
    """Every card, photo by photo and in rows. Those that `deck` has not learned are read."""
    known = PicturedDeck.of(deck or carpet.layout)
    found = [
        (replace(seen, photo=number), likely)
        for number, photo in enumerate(photos)
        for seen, likely in laid_out(Pyramid(decode(photo, long_side=_LONG_SIDE)), known)
    ]
    return named(found, carpet, known, together=True)


def with_names(cards: Sequence[SeenCard], names: Deck, carpet: Carpet) -> list[SeenCard]:
    """Each card under the name at its place in the list, unless its picture speaks against that."""
    if len(cards) != len(names):
        photos = range(max((card.photo for card in cards), default=0) + 1)
        counts = " + ".join(str(sum(card.photo == photo for card in cards)) for photo in photos)
        message = tr(
            "The names list {listed} cards, but the photos show {shown}. Mend the list, or retake "
            "with every card whole and a little apart.",
            listed=len(names),
            shown=f"{len(cards)} ({counts})" if len(photos) > 1 else len(cards),
        )
        raise MagicfoldError(message, code="count_mismatch")
    listed, against = [], contradicted(cards, [spell.card for spell in names], carpet)
    for seen, spell, is_against in zip(cards, names, against, strict=True):
        if is_against or (seen.flaw == ODD_OUTLINE and not seen.is_named):
            words = tr("The list calls this {card}, but its picture differs.", card=spell.card)
            flaw = words if is_against else seen.flaw
            listed.append(replace(seen, sure=False, source="reading", doubt=flaw, flaw=flaw))
        else:
            seen = seen.named(spell.card, spell.clouds if spell.counted else None)
            listed.append(replace(seen, source="learned"))
    return listed


def named_deck(
    cards: Sequence[SeenCard],
    names: Deck,
    onto: Deck | None = None,
    *,
    but: Sequence[SeenCard] = (),
) -> PicturedDeck:
    """The deck in which each card has the name and reward at its place in `names`."""
    deck = PicturedDeck.of(onto or names)
    for seen, spell in zip(cards, names, strict=True):
        if seen not in but and onto:
            deck = learn(
                deck, seen.jpeg, spell.card, clouds=spell.clouds if spell.counted else None
            )
        elif seen not in but:
            deck = deck.with_picture(spell.card, seen.jpeg)
    return deck
