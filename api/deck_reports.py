"""A deck's report, and the card of the day."""

import datetime
from functools import lru_cache
from pathlib import Path

from magicfold.api.library.carpets import CarpetRef, DataDir, open_layout
from magicfold.api.library.deck_refs import open_log, open_pictured
from magicfold.api.library.fold_times import fold_times
from magicfold.deck import Deck, DeckRef
from magicfold.errors import MagicfoldError
from magicfold.files.storage import data_dir
from magicfold.games.magic_fold.daily import DailyCard, daily_card
from magicfold.layout import Layout
from magicfold.names import quoted
from magicfold.own_layout import OWN_LAYOUT
from magicfold.renaming import carried_over
from magicfold.solver.decks.dealing import make_deck
from magicfold.solver.decks.own_deck import own_deck
from magicfold.solver.decks.report import DeckReport, report_on
from magicfold.tournament.store.database import FILE_NAME
from magicfold.words import tr


def deck_report(
    deck: DeckRef = None, *, carpet: CarpetRef | Layout = None, data: DataDir = None
) -> DeckReport:
    """How a deck is spread, which cards overlap, and how its scores agree with people's times.

    `deck` is a deck, a file or a saved name. Left out, it is the 44 generated cards.
    """
    if not isinstance(deck, Deck) or carpet is not None:
        deck = chosen_deck(deck, open_layout(carpet, data=data), data)
    if not (Path(data or data_dir()) / FILE_NAME).exists():
        return report_on(deck)
    with open_log(data) as log:
        return report_on(deck, fold_times(log, deck.layout))


def card_of_the_day(
    date: datetime.date | str | None = None,
    *,
    carpet: CarpetRef | Layout = None,
    data: DataDir = None,
) -> DailyCard:
    """The same card for everybody with this carpet, with its lesson and a time to beat."""
    if isinstance(date, str):
        try:
            date = datetime.date.fromisoformat(date.strip())
        except ValueError:
            message = tr("{date} is not a date. Write it as in 2030-12-31.", date=quoted(str(date)))
            raise MagicfoldError(message, code="bad_date") from None
    return daily_card(open_layout(carpet, data=data), date or datetime.date.today())


def chosen_deck(deck: DeckRef, layout: Layout, data: DataDir = None) -> Deck:
    """A deck, a file or a saved name, in the carpet's names. None is the 44 generated cards."""
    if deck is None:
        return own_deck() if layout == OWN_LAYOUT else _generated(layout)
    found = (
        carried_over(deck, layout)
        if isinstance(deck, Deck)
        else open_pictured(deck, layout, data=data)
    )
    if not found:
        raise MagicfoldError(tr("This deck has no cards."), code="empty_deck")
    return found


_generated = lru_cache(maxsize=4)(make_deck)
