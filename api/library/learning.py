"""Teaching a deck the card that a person named while it lay in a photo."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from magicfold.api.library import saved_decks
from magicfold.api.library.carpets import DataDir
from magicfold.api.library.deck_refs import open_log
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.card import Card
from magicfold.errors import MagicfoldError, NotFoundError
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.tournament.store.log import Log
from magicfold.verdict import Verdict
from magicfold.words import tr

# The reader is imported late, so that a server starts without OpenCV.
if TYPE_CHECKING:
    from magicfold.vision.scene import Box

LEARNED_IN_PLAY = "Cards met in play"  # a stored name, so the same in every language


class Learned(NamedTuple):
    """The deck that was told, and whether the card still waits for a second witness."""

    deck: str | None
    provisional: bool


def learn_card(
    log: Log,
    layout: Layout,
    card: Card,
    jpeg: bytes | None,
    *,
    name: str | None = None,
    clouds: int | None = None,
    event: str | None = None,
    author: str = "",
) -> Learned:
    """Tell a saved deck, or the deck in use, that a `SeenCard.jpeg` shows this card, or its clouds.

    With no deck in use, a picture begins one.
    """
    with log.transaction():
        chosen = name or saved_decks.name_in_use(log, layout, event=event)
        if chosen is None and jpeg is None:
            return Learned(None, provisional=False)
        try:
            stored, before = saved_decks.open_deck(log, layout, chosen or LEARNED_IN_PLAY)
        except NotFoundError:
            if chosen:
                raise
            stored, before = LEARNED_IN_PLAY, PicturedDeck.of(layout)
        after = (_witnessed(before, jpeg, card) if jpeg else before).with_reward(card, clouds)
        if chosen is None or after != before:
            saved_decks.save_deck(log, after, stored, overwrite=True, use=not chosen, author=author)
    return Learned(stored, _is_provisional(after, jpeg))


def learn_beside(verdict: Verdict, box: "Box", deck: str | None, *, data: DataDir = None) -> str:
    """Add the verdict's card to a .deck file, a saved deck or the deck in use, and say so."""
    card, jpeg, layout = verdict.card, verdict.card_jpeg, box.carpet.layout
    if card is None or jpeg is None:
        return tr("Nothing was learned: no card without a code lies clearly beside a whole fold.")
    if deck is not None and (file := Path(deck)).is_file():
        if file.suffix.lower() != ".deck":
            message = tr(
                "{deck} is no .deck file, so it cannot keep a card's picture. Name one, or a "
                "saved deck, or leave out --deck.",
                deck=quoted(deck),
            )
            raise MagicfoldError(message, code="not_a_deck")
        after = _witnessed(PicturedDeck.of(layout if box.deck is None else box.deck), jpeg, card)
        after.save(file, overwrite=True)
        provisional = _is_provisional(after, jpeg)
    else:
        with open_log(data) as log:
            deck, provisional = learn_card(log, layout, card, jpeg, name=deck)
    if provisional:
        return tr(
            "The deck {name} has noted this card as {card}. It is learned once you name "
            "it so in a second photo.",
            name=quoted(deck or ""),
            card=card,
        )
    return tr("The deck {name} now knows this card as {card}.", name=quoted(deck or ""), card=card)


def _witnessed(deck: PicturedDeck, jpeg: bytes, card: Card) -> PicturedDeck:
    from magicfold.vision.cards.learning import witness

    return witness(deck, jpeg, card)


def _is_provisional(deck: PicturedDeck, jpeg: bytes | None) -> bool:
    return any(picture.provisional for picture in deck.pictures if picture.jpeg == jpeg)
