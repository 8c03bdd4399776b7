"""Teaching a deck the card that a person named while it lay in a photo."""

from pathlib import Path

from magicfold.api.library.carpets import DataDir
from magicfold.api.library.deck_refs import open_log
from magicfold.api.library.saved_decks import learn_card
from magicfold.errors import MagicfoldError
from magicfold.names import quoted
from magicfold.verdict import Verdict
from magicfold.vision.cards.learning import learn
from magicfold.vision.scene import Box


def learn_beside(verdict: Verdict, box: Box, deck: str | None, *, data: DataDir = None) -> str:
    """Add the verdict's card to a .deck file, a saved deck or the deck in use, and say so."""
    card, jpeg, layout = verdict.card, verdict.card_jpeg, box.carpet.layout
    if card is None or jpeg is None:
        return "Nothing was learned: no card without a code lies clearly beside a whole fold."
    if deck is not None and (file := Path(deck)).is_file():
        if file.suffix.lower() != ".deck":
            message = (
                f"{quoted(deck)} is no .deck file, so it cannot keep a card's picture. Name one, "
                "or a saved deck, or leave out --deck."
            )
            raise MagicfoldError(message, code="not_a_deck")
        learn(box.deck or layout, jpeg, card).save(file, overwrite=True)
    else:
        with open_log(data) as log:
            deck = learn_card(log, layout, card, jpeg, name=deck)
    return f"The deck {quoted(deck)} now knows this card as {card}."
