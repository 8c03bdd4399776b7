"""The third formats of the database and the archive, with what the library keeps in them."""

import shutil

import pytest

from magicfold.api.events.archives import import_event
from magicfold.api.events.opening import open_events
from magicfold.api.library.fold_times import fold_times
from magicfold.api.library.saved_decks import pictured_deck
from magicfold.box.carpet import Carpet
from magicfold.tournament.scoring.standings import standings
from magicfold.tournament.store.database import FILE_NAME
from magicfold.tournament.store.seasons import SeasonStore


@pytest.fixture
def layout(formats):
    """The samples' deck and times were saved after this carpet's camel had become a castle."""
    return Carpet.load(formats / "carpet-v1.carpet").layout


def assert_may_is_whole(store, layout):
    event = store.event("may")
    assert (event.settings.keep_apart, event.settings.points) == (False, (9, 4, 2, 0))
    lines = [(line.points, line.player.playing) for line in standings(event)]
    assert lines == [(9, True), (4, True), (2, False)]
    (ruling,) = event.rulings.values()
    assert ruling.calls[0].call.reason == "Every entry of the card is met."
    deck = pictured_deck(store.log, layout)
    cards = [(str(spell.card), spell.counted) for spell in deck]
    assert cards == [("camel, ?", True), ("red, blue", False)]
    assert [str(picture.card) for picture in deck.pictures] == ["camel, ?"]


def test_the_third_database_format_opens_whole(formats, tmp_path, layout):
    shutil.copy(formats / "database-v3.sqlite", tmp_path / FILE_NAME)
    with open_events(tmp_path) as store:
        assert_may_is_whole(store, layout)
        season = {line.name: line.points for line in SeasonStore(store).ledger("league").lines()}
        assert season == {"Ana (North)": 9, "Ana (South)": 4 + 5, "Bo": 2 + 3}
        times = [(str(time.card), time.seconds) for time in fold_times(store.log, layout)]
        assert times == [("camel, ?", 12.5)]


def test_the_third_archive_format_opens_with_its_deck(formats, tmp_path, layout):
    with open_events(tmp_path) as store, (formats / "event-archive-v3.zip").open("rb") as file:
        import_event(store, file)
        assert_may_is_whole(store, layout)
