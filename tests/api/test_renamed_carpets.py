"""A carpet is the same carpet under new names: for its decks, cards, events, races and archives."""

import io
import threading
from dataclasses import replace

import pytest

from magicfold import card_code
from magicfold.api.events.archives import archive_event, import_event
from magicfold.api.events.dealing import event_deck, first_carpet
from magicfold.api.events.opening import new_event, open_events
from magicfold.api.library import carpets, saved_decks
from magicfold.api.library.learning import learn_card
from magicfold.box.card_picture import to_jpeg
from magicfold.box.own_carpet import own_carpet
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.renaming import carried_over
from magicfold.solver.decks.own_deck import own_deck
from magicfold.tournament.conduct.actor import EventActor
from tests.api.scanned_cards import picture

CASTLE, SWAP = {"palace": "castle"}, {"palace": "camel", "camel": "palace"}
CLOTH = replace(own_carpet(), is_own=False)


@pytest.fixture
def store(data_dir):
    carpets.save_carpet(CLOTH, "Mine", default=True)
    with open_events(data_dir) as store:
        yield store


@pytest.fixture
def cup(store):
    saved_decks.save_deck(store.log, scanned(10), "Box", use=True)
    return EventActor(store, new_event(store, "Cup", list("abcd"), carpet=CLOTH).id)


def scanned(count, layout=CLOTH.layout):
    deck = PicturedDeck.of(carried_over(own_deck()[:count], layout))
    return deck.with_picture(deck[0].card, to_jpeg(picture(1)))


def rename(names):
    return carpets.change_saved(None, lambda carpet: carpet.renamed(names)).layout


def dealt(actor):
    return [spell.card for spell in event_deck(actor, first_carpet(actor)[1])[1]]


@pytest.mark.slow
@pytest.mark.parametrize("in_a_file", [False, True])
@pytest.mark.parametrize("names", [CASTLE, SWAP])
def test_an_event_and_its_renamed_carpet_have_one_deck(store, cup, names, in_a_file):
    today = CLOTH.renamed(names).layout if in_a_file else rename(names)
    saved_decks.save_deck(store.log, scanned(40, today), "Box", overwrite=True)
    assert dealt(cup) == [spell.card for spell in own_deck()[:40]]

    then = first_carpet(cup)[1]
    learn_card(store.log, then, then.card("red palace"), to_jpeg(picture(2)), event=cup.event_id)
    deck = saved_decks.pictured_deck(store.log, today)
    assert deck.cards == scanned(40, today).cards
    assert str(deck.pictures[-1].card) == f"red {names['palace']}"


@pytest.mark.parametrize("names", [CASTLE, SWAP])
def test_a_printed_code_names_the_same_pictures_before_and_after_a_renaming(cup, names):
    before, today = CLOTH.card("red palace, camel"), rename(names)
    after = today.carried(before, CLOTH.layout)
    assert card_code.decode(card_code.encode(before, CLOTH.layout), today) == after
    assert card_code.decode(card_code.encode(after, today), first_carpet(cup)[1]) == before


def test_an_event_reads_a_name_that_came_after_it(cup):
    rename(CASTLE)
    assert str(first_carpet(cup)[1].card("red castle")) == "red palace"


def test_the_last_deck_that_was_saved_stands_when_names_come_back(store):
    for count, names in ((10, CASTLE), (20, {"castle": "palace"}), (30, CASTLE)):
        deck = scanned(count, rename(names))
        saved_decks.save_deck(store.log, deck, "Box", overwrite=True)
        assert saved_decks.saved_decks(store.log, CLOTH.layout) == {"Box": count}


def test_a_race_goes_on_in_the_names_that_it_began_with(store):
    other = carpets.change_saved(None, lambda carpet: carpet.renamed({"moon": "star"}))
    rename(SWAP)
    then = carpets.open_saved(carpets.name_of_cloth(other.layout))
    assert (then.layout, then.pictures) == (other.layout, other.pictures)
    assert carpets.open_saved(then.name) == then


def test_renamings_that_come_at_once_all_stand(store):
    names = {name: f"new {name}" for name in CLOTH.layout.symbols}
    threads = [threading.Thread(target=rename, args=[dict([pair])]) for pair in names.items()]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert carpets.open_layout().symbols == tuple(names.values())


def imported(cup, store):
    archive = io.BytesIO(b"".join(archive_event(cup.store, cup.event_id)))
    return EventActor(store, import_event(store, archive).event.id)


def test_an_archive_brings_the_scanned_deck_and_later_its_new_cards(store, cup, tmp_path):
    with open_events(tmp_path) as spare:
        assert dealt(imported(cup, spare)) == dealt(cup)
        assert saved_decks.pictured_deck(spare.log, CLOTH.layout) == scanned(10)
        saved_decks.save_deck(store.log, scanned(40, rename(CASTLE)), "Box", overwrite=True)
        assert len(dealt(imported(cup, spare))) == 40
        assert saved_decks.saved_decks(spare.log, CLOTH.layout) == {"Box": 40}


def test_an_archive_plays_with_its_own_deck_and_leaves_the_laptops_alone(cup, tmp_path):
    theirs = own_deck()[20:]
    with open_events(tmp_path) as other:
        saved_decks.save_deck(other.log, theirs, "Box", use=True)
        for _ in range(2):
            there = imported(cup, other)
        assert dealt(there) == dealt(cup)
        assert saved_decks.pictured_deck(other.log, CLOTH.layout).cards == theirs.cards
        assert list(saved_decks.saved_decks(other.log, CLOTH.layout)) == ["Box", "Box (2)"]
        saved_decks.use_deck(other.log, CLOTH.layout, "Box")
        assert len(dealt(there)) == len(theirs)
