import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from magicfold.errors import LimitError, MagicfoldError, NotFoundError, StorageError
from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.data_file import MAX_FILE_BYTES, load_data_file, parse_data_file
from magicfold.games.fairy_tale.cards import CardSet
from magicfold.games.fairy_tale.game import GAME

TEXT = GAME.data_file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "fairy-tale",
            "points = 6",
            'points = "six"',
            'mine.toml, cards entry 4 ("Castle"), field "points": Input should be a valid integer',
        ),
        (
            "fairy-tale",
            'per = "Elven Warrior"',
            'per = "Elvan Warrior"',
            'mine.toml, cards entry 13 ("Bard"), field "per": "Elvan Warrior" is not a kind of '
            'card. Did you mean "Elven Warrior"?',
        ),
        (
            "fairy-tale",
            'close = { kind = "Holy Empire" }',
            'close = { knd = "Holy Empire" }',
            'mine.toml, cards entry 4 ("Castle"), field "close.knd": there is no such field',
        ),
        ("fairy-tale", "count = 7\n", "", '("Homesteaders"), field "count": it is missing'),
        ("fairy-tale", '"Fairy Ring"\nf', '"Castle"\nf', 'entry 5 ("Castle"), field "name"'),
        ("fairy-tale", "count = 7", "count 7", "after a key in a key/value pair (at line"),
        ("magic-fold", ', hand = "left"', "", 'mine.toml, cobras entry 6, field "hand": say which'),
        ("magic-fold", "end = 7", "end = 2", 'track.shortcuts entry 1, field "end": a shortcut'),
        ("magic-fold", "cobra_spaces = [", "cobra_spaces = [99, ", '"track.cobra_spaces", item 1'),
        (
            "magic-fold",
            "\nversion = 1",
            "\ncards = [" + '{ card = "red camle", clouds = 2 },' * 4 + "]",
            'mine.toml, cards entry 1, field "card": ',
        ),
    ],
)
def test_an_error_names_the_file_the_entry_and_the_field(name, old, new, message, tmp_path):
    game = find_game(name)
    text = game.data_file.read_text(encoding="utf-8")
    assert old in text
    (tmp_path / "mine.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(MagicfoldError) as refusal:
        load_data_file(tmp_path / "mine.toml", game.components_model)
    assert message in refusal.value.message


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("cp1252"),
        TEXT.encode("utf-16"),
        TEXT.replace('kind = "Holy Empire"', 'kind =\xa0"HOLY  empire"').replace(
            """{ "Dragon's Lair" =""", """{ "dragon’s lair" ="""
        ),
        json.dumps(GAME.own_components.model_dump(mode="json")).encode(),
    ],
    ids=["Windows", "old Mac", "UTF-16", "typed loosely", "JSON"],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert parse_data_file(content, CardSet, source="file") == GAME.own_components


def test_limits_and_versions_are_refused_by_name(tmp_path):
    with pytest.raises(LimitError):
        parse_data_file("#" * (MAX_FILE_BYTES + 1), CardSet, source="file")
    with pytest.raises(LimitError, match="nested"):
        parse_data_file("cards = " + "[" * 50_000, CardSet, source="file")
    with pytest.raises(StorageError, match="newer"):
        parse_data_file("version = 2", CardSet, source="file")
    with pytest.raises(NotFoundError):
        load_data_file(tmp_path / "none.toml", CardSet)


@pytest.mark.parametrize("name", ["magic-fold", "fairy-tale"])
def test_the_stored_sample_of_a_data_file_opens(name, formats):
    game = find_game(name)
    components = load_data_file(formats / f"components-{name}-v1.toml", game.components_model)
    assert game.start(game.options(2), components=components).to_move()


@pytest.mark.parametrize("name", GAME_NAMES[:2])
@given(data=st.data())
def test_any_edit_gives_a_set_that_starts_or_a_refusal(name, data):
    game = find_game(name)
    lines = game.data_file.read_text(encoding="utf-8").splitlines()
    place = data.draw(st.sampled_from([n for n, line in enumerate(lines) if " = " in line]))
    value = st.sampled_from(["0", "-1", "1e99", "nan", '""', "[]", "{}", "true"]) | st.text()
    lines[place] = f"{lines[place].rpartition(' = ')[0]} = {data.draw(value)}"
    with contextlib.suppress(MagicfoldError):
        components = parse_data_file("\n".join(lines), game.components_model, source="file")
        assert game.start(game.options(2), components=components).view(0)
