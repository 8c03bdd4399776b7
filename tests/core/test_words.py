"""Messages: English for programs, and each language's own grammar for people."""

import copy
import json
import pickle
import runpy
import shutil
import subprocess
import sys

import pytest

from magicfold import Icon, Layout, MagicfoldError, StorageError, speaking
from magicfold.own_layout import OWN_LAYOUT
from magicfold.words import (
    from_stored,
    in_words,
    listed,
    own_names,
    sentences,
    technical,
    to_stored,
    tr,
    translated,
    trn,
)
from magicfold.words.grammar import fitted
from magicfold.words.languages import find_language, spoken

CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\\n"

msgid "{count} fold"
msgid_plural "{count} folds"
msgstr[0] "jedno zgięcie"
msgstr[1] "{count} zgięcia"
msgstr[2] "{count} zgięć"

msgid "Take the {icon}."
msgstr "Weź {icon:ten|tę} {icon}."

msgctxt "symbol"
msgid "lamp"
msgstr "lampę"

msgctxt "gender of a symbol, as a number"
msgid "lamp"
msgstr "2"
"""
GRAMMAR = [
    ("ko", "", "낙타", "을(를) 접어요", "낙타를 접어요"),
    ("ko", "", "궁전", "이(가) 보여요", "궁전이 보여요"),
    ("ko", "", '"달"', "은(는)", '"달"은'),
    ("ko", '"', "램프", '"과(와)', '"램프"와'),
    ("ko", "", "달", "(으)로", "달로"),
    ("ko", "", "궁전", "(으)로", "궁전으로"),
    ("ko", "", "3", "(이)에요", "3이에요"),
    ("ko", "", "12", "이(가)", "12가"),
    ("ko", "", "Ada", "이(가)", "Ada이(가)"),
    ("ko", "", "", "이(가)", "이(가)"),
    ("fr", "Voici la ", "étoile", ".", "Voici l’étoile."),
    ("fr", "Le ", "orange", "", "L’orange"),
    ("fr", "au tour de ", "Anne", "", "au tour d’Anne"),
    ("fr", "au tour de ", "Ben", "", "au tour de Ben"),
    ("fr", "Voilà ", "Anne", "", "Voilà Anne"),
    ("fr", "il cède ", "un nuage", "", "il cède un nuage"),
]
NAMES = {
    "fr": "chameau rouge, lampe bleue, violet, lune / cactus rouge, sky cactus, ?",
    "ko": "빨간 낙타, 파란 램프, 보라, 달 / 빨간 cactus, sky cactus, ?",
}


@pytest.fixture
def polish(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(CATALOGUE, encoding="utf-8")
    monkeypatch.setenv("MAGICFOLD_LANGUAGES", str(tmp_path))


@pytest.fixture(scope="module")
def checker(root):
    return runpy.run_path(str(root / ".ci" / "words"))


def folds(number):
    return trn("{count} fold", "{count} folds", number)


def test_a_message_is_its_english_to_a_program_and_is_shown_in_the_language_spoken():
    message = tr("Did you mean {name}?", name=Icon("blue", "lamp"))
    with speaking("fr_CA.UTF-8"):
        assert message == "Did you mean blue lamp?" == json.loads(json.dumps(message))
        assert str(message) == f"{message}" == "Vouliez-vous dire lampe bleue\u00a0?"
        assert translated({"a": [message + "!", "Stopped."]}) == {"a": [f"{message}!", "Stopped."]}
    assert str(message) == "Did you mean blue lamp?"
    for twin in (copy.deepcopy(message), pickle.loads(pickle.dumps(message))):
        assert twin.in_language("ko") == "혹시 파란 램프인가요?"


def test_a_language_is_added_by_its_file_alone_with_its_plurals_and_genders(polish):
    said = [folds(number).in_language("pl") for number in (1, 3, 5)]
    assert said == ["jedno zgięcie", "3 zgięcia", "5 zgięć"]
    take = [tr("Take the {icon}.", icon=Icon("", name)) for name in ("lamp", "cactus")]
    assert [each.in_language("pl") for each in take] == ["Weź tę lampę.", "Weź ten cactus."]
    assert tr("Stopped.").in_language("pl") == "Stopped."


def test_numbers_and_lists_are_each_languages_own():
    assert (folds(1), folds(1200), listed("abc", "or")) == ("1 fold", "1,200 folds", "a, b or c")
    assert listed("abc").in_language("fr") == "a, b et c"
    assert tr("{a:,.1f}", a=1234.56).in_language("fr") == "1\u00a0234,6"


def test_a_parameter_is_never_read_as_a_template():
    assert tr("{a} and {b}", a="{b}", b="{a.__class__}") == "{b} and {a.__class__}"


def test_the_page_is_spared_what_is_technical():
    message = sentences(tr("Stopped."), technical("Use --again."))
    assert message == "Stopped. Use --again."
    token = spoken.set(find_language("en", plain=True))
    assert translated(message) == "Stopped."
    spoken.reset(token)


@pytest.mark.parametrize(("code", "before", "value", "after", "whole"), GRAMMAR)
def test_particles_and_elisions_follow_the_parameter(code, before, value, after, whole):
    assert value.join(fitted(code, before, value, after)) == whole


@pytest.mark.slow
def test_the_page_has_the_same_grammar_and_names(root, tmp_path, client_of_page, missing):
    if not shutil.which("node"):
        missing("node")
    for name in ("grammar.js", "words.js"):
        shutil.copy(root / "api" / "web" / "lib" / name, tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script = f"""
        import {{ fitted }} from "./grammar.js";
        import {{ inWords }} from "./words.js";
        const cases = {json.dumps(GRAMMAR)};
        console.log(JSON.stringify([
          cases.map((parts) => fitted(...parts).join(parts[2])),
          inWords("red camel, blue lamp, purple, moon / red cactus, sky cactus, ?"),
        ]));"""
    for code, names in NAMES.items():
        module = client_of_page.get("/static/lib/catalogue.js", headers={"Accept-Language": code})
        (tmp_path / "catalogue.js").write_bytes(module.content)
        command = ["node", "--input-type=module", "-e", script]
        printed = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert json.loads(printed) == [[case[-1] for case in GRAMMAR], names]


@pytest.fixture
def client_of_page(tmp_path):
    from fastapi.testclient import TestClient

    from magicfold.api.http.app import create_app

    with TestClient(create_app(tmp_path / "data"), base_url="http://localhost") as client:
        yield client


@pytest.mark.parametrize("code", NAMES)
def test_our_names_are_translated_and_an_owners_stay(code):
    cards = (
        OWN_LAYOUT.card("red camel, blue lamp, purple, moon"),
        Layout.parse("red cactus, sky cactus").card("red cactus, sky cactus, ?"),
    )
    assert " / ".join(in_words(card).in_language(code) for card in cards) == NAMES[code]


@pytest.mark.parametrize("code", NAMES)
def test_every_name_that_is_shown_can_be_typed(code):
    for symbol in own_names.SYMBOLS:
        icons = [Icon(color, symbol) for color in own_names.COLORS]
        layout = Layout((tuple(icons[:4]), tuple(icons[4:8]), tuple(icons[8:])))
        for icon in icons:
            card = layout.card([icon, icon.color, symbol])
            assert layout.card(card.in_words().in_language(code)) == card


@pytest.mark.parametrize(
    "typed", ["Chameau Rouge", "rouge chameau", "빨간 낙타", "빨간색 낙타", "빨강 camel"]
)
def test_an_icon_may_be_typed_in_any_language(typed):
    assert OWN_LAYOUT.icon(typed) == Icon("red", "camel")


def test_a_name_that_an_owner_gave_wins_over_a_translation():
    layout = Layout.parse("red lune, red moon, rouge star")
    assert str(layout.card("lune, rouge, etoile")) == "lune, rouge, star"
    with pytest.raises(MagicfoldError, match="not on this carpet"):
        layout.card("chameau")


def test_our_names_are_those_that_we_draw_and_suggest():
    from magicfold.art.artwork.symbols import SYMBOLS
    from magicfold.vision.enroll.color_names import _SHADES

    assert (set(own_names.SYMBOLS), set(own_names.COLORS)) == (set(SYMBOLS), set(_SHADES))


def test_a_stored_message_is_read_in_any_language_and_stored_english_still_opens():
    ruling = {"new": listed([Icon("red", "moon"), tr("Stopped.")]), "old": "Stopped.", "n": [1]}
    read = from_stored(json.loads(json.dumps(to_stored(ruling))))
    assert read == ruling
    with speaking("fr"):
        assert translated(read) == {"new": "lune rouge et Interrompu.", "old": "Stopped.", "n": [1]}


@pytest.mark.parametrize(
    "damaged",
    [
        {"$message": 3},
        {"$message": "{a}", "values": {"a": [1]}},
        {"$message": "a", "plural": "b"},
        {"$message": "{a}" * 50, "values": {"a": "x"}},
        {"$message": "", "context": "=name"},
    ],
)
def test_a_damaged_stored_message_is_refused(damaged):
    with pytest.raises(StorageError):
        from_stored(damaged)


def test_an_unknown_language_or_a_broken_catalogue_names_the_cause(tmp_path, monkeypatch):
    with pytest.raises(MagicfoldError, match="Choose one of en, fr, ko"), speaking("de"):
        pass
    (tmp_path / "de.po").write_text("msgid 'a'\nnonsense")
    monkeypatch.setenv("MAGICFOLD_LANGUAGES", str(tmp_path))
    with pytest.raises(MagicfoldError, match=r"de\.po is not a valid"), speaking("de"):
        pass
    assert OWN_LAYOUT.icon("lune jaune") == Icon("yellow", "moon")


@pytest.mark.slow
def test_english_loads_no_catalogue():
    script = (
        "import sys; from magicfold.api.cli.main import run\n"
        "run(['check', 'red camel', '--card', 'blue']); print('babel' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.startswith("No match.")
    assert printed.stdout.endswith("False\n")


def test_the_check_finds_a_message_that_is_lacking_or_has_other_parameters(checker, tmp_path):
    (tmp_path / "api").mkdir()
    (tmp_path / "api" / "a.py").write_text('tr("Hi {a}", a=tr("you"))\ntr("{b}")\ntr(f"{c}")')
    (tmp_path / "api" / "a.js").write_text('[...trNodes("In " +\n "{x}", { x: trn("a", "b", 2) })]')
    found, faults = checker["extract"](tmp_path)
    assert [fault.split()[1] for fault in faults] == ["'{b}'", "tr()"]
    catalogue = checker["updated"](checker["Catalog"]("fr"), found)
    for entry in list(catalogue)[1:]:
        entry.string = entry.id
    assert list(checker["faults_of"](catalogue, found)) == []
    catalogue["In {x}"].string, catalogue["you"].string = "Dans {y}", ""
    catalogue["a"].string = ("a", "")
    assert sorted(checker["faults_of"](catalogue, found)) == [
        'has other parameters for "In {x}"',
        'lacks "a"',
        'lacks "you"',
    ]
