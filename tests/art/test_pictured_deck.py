import io
import json
import zipfile

import numpy as np
import pytest

from magicfold.box import deck_archive
from magicfold.box.card_picture import to_jpeg
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.errors import ConflictError, LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.own_layout import OWN_LAYOUT
from magicfold.solver.decks.deck_file import parse_deck
from magicfold.solver.decks.own_deck import own_deck

CARD = OWN_LAYOUT.card("red camel, ?")


def jpeg(shade):
    return to_jpeg(np.full((140, 100, 3), shade, np.uint8))


@pytest.fixture
def deck():
    listed = PicturedDeck.of(parse_deck("blue, moon; 3", OWN_LAYOUT))
    return listed.with_picture(CARD, jpeg(0), clouds=2)


def with_index(data, **changes):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        new.writestr("deck.json", json.dumps(json.loads(old.read("deck.json")) | changes))
        for name in old.namelist()[1:]:
            new.writestr(name, old.read(name))
    return out.getvalue()


def refusal(data, layout=OWN_LAYOUT):
    with pytest.raises(MagicfoldError) as caught:
        PicturedDeck.from_bytes(data, layout, label='"box.deck"')
    assert caught.value.message.startswith('"box.deck"')
    assert "\n" not in caught.value.message
    return caught.value.code


def test_a_saved_deck_opens_with_its_cards_rewards_and_pictures(deck, tmp_path):
    data = deck.save(tmp_path / "box.deck").read_bytes()
    assert deck_archive.is_deck_archive(data)
    assert PicturedDeck.from_bytes(data, OWN_LAYOUT) == deck
    with pytest.raises(ConflictError):
        PicturedDeck.of(OWN_LAYOUT).save(tmp_path / "box.deck")
    assert (tmp_path / "box.deck").read_bytes() == data


def test_the_second_version_keeps_what_is_provisional_or_not_counted(formats):
    deck = PicturedDeck.from_bytes((formats / "deck-v2.deck").read_bytes(), OWN_LAYOUT)
    assert [(str(spell), spell.counted) for spell in deck] == [("red camel", False)]
    assert [(str(p.card), p.provisional, p.brought_card, p.clouds) for p in deck.pictures] == [
        ("red camel", False, True, None),
        ("blue, moon", True, False, 3),
    ]


def test_the_first_version_of_the_file_still_opens(formats):
    deck = PicturedDeck.from_bytes((formats / "deck-v1.deck").read_bytes(), OWN_LAYOUT)
    assert [(str(spell), spell.clouds) for spell in deck] == [("blue, moon", 3), (str(CARD), 2)]
    assert deck.picture(CARD).image_rgb().shape == (140, 100, 3)
    assert deck.picture(deck.cards[0].card) is None


def test_under_a_text_name_the_list_alone_is_saved(deck, tmp_path):
    assert parse_deck(deck.save(tmp_path / "box.CSV").read_bytes(), OWN_LAYOUT).cards == deck.cards


def test_a_card_keeps_its_reward_its_first_picture_and_its_newest(deck):
    later = deck.with_picture(CARD, jpeg(100)).with_picture(CARD, jpeg(200))
    assert [picture.jpeg for picture in later.pictures] == [jpeg(0), jpeg(200)]
    assert later.cards == deck.cards
    assert later.spell(OWN_LAYOUT.card("?, red camel")).clouds == 2


def test_44_cards_stay_under_3_mb_whatever_their_pictures_show():
    rng, deck = np.random.default_rng(0), PicturedDeck.of(own_deck())
    for spell in (*deck, *deck):
        static = rng.integers(256, size=(320, 230, 3), dtype=np.uint8)
        deck = deck.with_picture(spell.card, to_jpeg(static))
    assert (len(deck), len(deck.pictures)) == (44, 88)
    assert len(deck.to_bytes()) < 3_000_000


def test_a_picture_or_reward_that_no_scan_gives_is_refused(deck):
    for picture in (b"", jpeg(0)[:300], to_jpeg(np.zeros((8, 8, 3), np.uint8))):
        with pytest.raises(MagicfoldError, match="picture is damaged"):
            deck.with_picture(CARD, picture)
    with pytest.raises(MagicfoldError, match="not 4"):
        deck.with_picture(CARD, jpeg(0), clouds=4)


def test_a_deck_opens_for_its_carpet_listed_in_any_turn_and_for_no_other(deck):
    upside_down = Layout(tuple(row[::-1] for row in OWN_LAYOUT.front[::-1]))
    assert PicturedDeck.from_bytes(deck.to_bytes(), upside_down).pictures == deck.pictures
    assert refusal(deck.to_bytes(), Layout.parse("red camel, blue moon")) == "other_carpet"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"version": 3}, "newer_version"),
        ({"version": "1"}, "damaged_deck"),
        ({"format": "other"}, "not_a_deck"),
        ({"layout": 5}, "damaged_deck"),
        ({"cards": None}, "damaged_deck"),
        ({"cards": [{"card": "green owl", "clouds": 1, "set": "basic"}]}, "damaged_deck"),
        ({"cards": [{"card": "red", "clouds": 7, "set": "basic"}]}, "damaged_deck"),
        ({"pictures": [{"card": "red", "file": "absent.jpg"}]}, "damaged_deck"),
        ({"pictures": [{}] * 301}, "deck_too_large"),
    ],
)
def test_a_changed_index_gets_one_line(deck, changes, code):
    assert refusal(with_index(deck.to_bytes(), **changes)) == code


def test_a_file_cut_short_or_with_a_changed_byte_never_opens_as_another_deck(deck):
    data = deck.to_bytes()
    assert refusal(b"") == "empty_file"
    assert {refusal(data[:end]) for end in range(4, len(data), 37)} == {"damaged_deck"}
    for place in range(0, len(data), 7):
        changed = data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :]
        try:
            assert PicturedDeck.from_bytes(changed, OWN_LAYOUT) == deck
        except MagicfoldError:
            assert refusal(changed) in ("damaged_deck", "not_a_deck")


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(LimitError):
        PicturedDeck.from_bytes(bytes(deck_archive.MAX_BYTES + 1), OWN_LAYOUT)
