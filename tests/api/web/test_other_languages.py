"""The page in a made-up language of no Latin letters, so that what is still Latin is English."""

import re
from types import SimpleNamespace

import pypdfium2
import pytest

from magicfold.games import match
from magicfold.words import messages
from magicfold.words.languages import find_language
from tests import made_up_language
from tests.api.web.hall import CUP, tap

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = ["민준", "서연", "지호"]
# Names and marks that are the same in every language.
UNTRANSLATED = re.compile(
    r"magicfold|Magic Fold|Fairy Tale|Voodoo|Letter|JSON|PDF|PNG|SVG|Linux|Windows|macOS"
    r"|sudo ufw .*|https?://\S+|MF1-\S+"
)
ALL_THAT_IS_SAID = """() => {
  const said = [document.title];
  for (const element of document.body.querySelectorAll("*")) {
    if (element.closest("[translate=no], noscript, style")) continue;
    for (const name of ["aria-label", "alt", "title", "placeholder"])
      said.push(element.getAttribute(name) ?? "");
    for (const node of element.childNodes) if (node.nodeType === 3) said.push(node.data);
  }
  return said;
}"""


class Phone:
    """A page that is worked by the English of its buttons, and notes the English that it shows."""

    def __init__(self, page, code):
        self.page, self.language, self.english = page, find_language(code), set()

    def says(self, english, **values):
        context = next(key[0] for key in self.language.forms if key[1] == english)
        if (None, english) in self.language.forms:
            context = None
        return messages.Message(context, english, None, values).in_language(self.language.code)

    def press(self, english, role="button", **values):
        self.page.get_by_role(role, name=self.says(english, **values), exact=True).first.click()

    def give(self, english, jpeg):
        photo = {"name": "1.jpg", "mimeType": "image/jpeg", "buffer": jpeg}
        self.page.get_by_label(self.says(english)).set_input_files(photo)

    def open(self, address, shows="h1, h2"):
        self.page.goto(f"/#/{address}")
        self.look(shows)

    def look(self, shows):
        self.page.locator(".screen-loading").wait_for(state="detached")
        self.page.locator(shows).first.wait_for(state="attached")
        self.note(self.page.evaluate(ALL_THAT_IS_SAID))

    def print(self, english):
        with self.page.expect_download() as saving:
            self.press(english)
        for sheet in pypdfium2.PdfDocument(saving.value.path().read_bytes()):
            text = sheet.get_textpage().get_text_bounded()
            self.note(text.splitlines())

    def note(self, texts):
        left = (UNTRANSLATED.sub("", text) for text in texts)
        self.english |= {text for text in left if re.search("[A-Za-z]{2}", text)}


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    made_up_language.write_catalogue(folder := tmp_path_factory.mktemp("languages"))
    return folder


@pytest.fixture
def phone(catalogues, monkeypatch, new_page):
    monkeypatch.setenv("MAGICFOLD_LANGUAGES", str(catalogues))
    phone = Phone(new_page(360, 740, locale=made_up_language.CODE), made_up_language.CODE)
    yield phone
    assert not phone.english, "\n".join(sorted(phone.english))


def test_a_photo_is_judged_with_no_english(phone, fold_photo, blank_photo):
    page = phone.page
    phone.open("")
    phone.give("Take a photo", fold_photo.jpeg)
    phone.look("dialog[open]")
    for icon in fold_photo.icons:
        name = messages.notation_in_words(icon).in_language(phone.language.code)
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    phone.press("Use this card")
    phone.look(".verdict-word")
    expect(page.locator(".verdict-word")).to_have_text(phone.says("Match"))
    phone.open("")
    phone.give("Take a photo", blank_photo)
    phone.look(".verdict-word")


def test_a_tournament_is_run_with_no_english(phone):
    page = phone.page
    phone.open("event?new", "textarea")
    page.get_by_label(phone.says("Name of the event")).fill("대회")
    page.locator("textarea").first.fill("\n".join(NAMES))
    phone.press("Make the event")
    phone.press("Seat round {number}", number=1)
    phone.look(".table-card")
    event = page.url.partition("/#/")[2].split("?")[0]
    page.locator(".table-card").first.click()
    phone.look(".place-tap")
    table = page.url
    phone.press("By eye")
    phone.look("dialog[open]")
    phone.press("Match")
    phone.look(".verdict-word")
    page.goto(table)
    tap(page, 2, 0)
    phone.press("Send the result")
    phone.look(".table-card")
    for view in ("standings", "rulings", "history", "settings", "projector", "more"):
        phone.open(f"{event}/{view}")
    phone.print("Seating by table")


def test_a_deck_is_made_and_printed_with_no_english(phone):
    phone.open("decks/new", "input[type=number]")
    phone.page.get_by_role("spinbutton", name=phone.says("Cards")).fill("4")
    phone.press("Make the deck")
    phone.look(".graded")
    phone.print("Cards")


def test_every_screen_opens_with_no_english(phone, root):
    shell = (root / "api" / "web" / "shell.js").read_text(encoding="utf-8")
    for section in re.findall(r'\["([\w-]*)", "\./', shell):
        phone.open(section)
    for view in ("decks/scan", "games/score", "games/odds", "solve?card=red camel, blue lamp"):
        phone.open(view)


@pytest.mark.parametrize("game", ["fairy-tale", "voodoo", "fantastic-beasts"])
def test_a_game_is_played_with_no_english(phone, monkeypatch, game):
    monkeypatch.setattr(match, "secrets", SimpleNamespace(randbelow=lambda _: 7))
    page = phone.page
    phone.open(f"games/new/{game}", "select")
    phone.press("Start the game")
    for _ in range(2):
        phone.look(".game-table")
        before = page.locator(".game-table").element_handle()
        if page.get_by_role("button", name=phone.says("Hint")).count():
            phone.press("Hint")
            phone.look("dialog[open]")
            phone.press("Do that")
        else:
            page.locator(".dock button.primary").click()
        before.wait_for_element_state("hidden")
    phone.press("Log")
    phone.look("dialog[open]")


def test_a_race_is_run_with_no_english(phone):
    phone.open("race", "input")
    phone.press("Start the race")
    phone.look(".racers")
    before = phone.page.locator(".racers").element_handle()
    phone.press("Reveal the cards")
    before.wait_for_element_state("hidden")
    phone.look(".racers")


def test_two_judges_read_one_ruling_each_in_their_language(new_page, laptop):
    laptop.post("/events", json={"name": "Cup", "players": NAMES})
    laptop.post(f"{CUP}/rounds", json={})
    call = {"round": 1, "table": 1, "card": "red camel, blue lamp", "face": "red camel, blue lamp"}
    laptop.post(f"{CUP}/rulings", data=call)
    page = new_page(locale="ko")
    page.goto("/#/event/cup/rulings")
    page.locator(".link-row").first.click()
    korean = messages.tr("Every entry of the card is met.").in_language("ko")
    expect(page.get_by_text(korean).first).to_be_visible()
    ruling = page.url
    page.goto("/#/event/cup/more")
    page.get_by_label("언어").select_option("fr")
    expect(page.get_by_label("Langue")).to_be_visible()
    page.goto(ruling)
    expect(page.get_by_text("Tous les éléments de la carte y sont.").first).to_be_visible()
