"""Scanning the box, unsaved cards and the column picker, in a real browser."""

import pytest

from magicfold.api.enrolling import enroll
from magicfold.api.library.carpets import save_carpet
from magicfold.solver.demands import demands
from tests.api.scanned_cards import DOUBT, three_cards  # noqa: F401
from tests.api.web.steps import give, press

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.mark.usefixtures("three_cards")
def test_the_owner_fixes_the_few_and_saves(page, shot, blank_photo):
    page.goto("/#/decks")
    page.get_by_role("link", name="Scan the cards in your box").click()
    shot(page, "scan-start")
    give(page, "Photograph the cards", blank_photo)
    expect(page.get_by_text(DOUBT)).to_be_visible()
    shot(page, "scan")
    press(page, "Right")
    expect(page.get_by_text(DOUBT)).to_be_hidden()
    page.reload()
    expect(page.get_by_text("3 cards, 1 still to check")).to_be_visible()
    press(page, "Save")
    press(page, "Check them")
    press(page, "Tap it in")
    press(page.get_by_role("group", name="Icons"), "any moon")
    page.get_by_role("radio", name="3").check()
    shot(page, "scan-fixing")
    press(page, "Done")
    press(page, "Save")
    page.get_by_label("Its name").press("Enter")
    expect(page.get_by_role("switch", name="Know these cards in photos")).to_be_checked()
    expect(page.get_by_role("img", name="any moon; gives 3 clouds")).to_be_visible()
    shot(page, "scanned-deck")

    page.get_by_role("img", name="any moon; gives 3 clouds").click()
    shot(page, "scanned-card")
    press(page, "Change its icons")
    press(page.get_by_role("group", name="Icons"), "any red")
    press(page, "Use this card")
    press(page, "Save")
    page.get_by_label("Its name").press("Enter")
    press(page, "Replace it")
    expect(page.get_by_role("switch", name="Know these cards in photos")).to_be_checked()
    pictures = page.request.get("/v1/deck?name=My box").json()["pictures"]
    assert [each["card"] for each in pictures] == [
        "red camel, blue lamp",
        "yellow moon, ?",
        "moon, red",
    ]


def test_a_box_whose_symbols_stand_alone_is_entered_in_twenty_questions(page, shot, server, shared):
    folder = shared / "rounds" / "picnic"
    carpet = enroll(folder / "flat.jpg", layout=folder / "layout.txt").carpet
    save_carpet(carpet, "Picnic", default=True, data=server.data)
    names = [carpet.card(line) for line in (folder / "cards.txt").read_text().splitlines()]
    page.goto("/#/decks/scan")
    first, *rest = sorted(folder.glob("cards-*.jpg"))
    page.get_by_label("Photograph the cards").set_input_files(first)
    with page.expect_response("**/scan/answers", timeout=120_000) as answered:
        page.get_by_label("Choose more photos").set_input_files(rest, timeout=120_000)
    panel, asked = page.locator(".scan-question"), 0
    while questions := (read := answered.value.json())["questions"]:
        expect(page.get_by_text("44 cards,")).to_be_visible()
        expect(page.locator("[aria-busy]")).to_have_count(0)
        question, asked = questions[0], asked + 1
        shot(page, f"scan-{question['about']}", full_page=False)
        true = names[question["cards"][0]]
        with page.expect_response("**/scan/answers") as answered:
            if question["about"] == "entry":
                press(panel, "Fix")
                symbol = true.entries[question["places"][0]].symbol
                page.get_by_role("dialog").get_by_role("button", name=symbol).click()
            else:
                press(panel, "Right")
    assert asked <= 20
    expect(panel).to_be_hidden()
    press(page, "Save")
    page.get_by_label("Its name").press("Enter")
    expect(page.get_by_role("switch", name="Know these cards in photos")).to_be_checked()
    assert all(card["clouds"] for card in read["cards"])
    saved = page.request.get("/v1/deck?name=My box").json()["pictures"]
    assert [demands(carpet.card(each["card"]), carpet.layout) for each in saved] == [
        demands(name, carpet.layout) for name in names
    ]


def test_unsaved_cards_are_never_wiped_unasked(page):
    page.request.post("/v1/decks", data={"name": "Other", "text": "blue"})
    page.goto("/#/decks/type")
    page.get_by_label("The cards").fill("red camel\nred lamp")
    page.reload()
    press(page, "Check the cards")
    expect(page.get_by_role("heading", name="2 cards")).to_be_visible()

    page.goto("/#/decks/type")
    press(page, "Tap them in")
    expect(page.get_by_role("heading", name="Lose 2 unsaved cards?")).to_be_visible()
    press(page, "Keep")
    page.goto("/#/decks/new")
    page.get_by_role("spinbutton", name="Cards").fill("1")
    press(page, "Make the deck")
    press(page, "Keep")
    page.goto("/#/decks/saved?name=Other")
    page.locator(".graded").click()
    press(page, "Keep changes")
    press(page, "Keep")
    page.goto("/#/decks/draft")
    expect(page.get_by_role("heading", name="2 cards")).to_be_visible()


def test_a_person_picks_the_columns_and_the_letters_of_a_list(page, shot):
    page.goto("/#/event?new")
    roster = "Name;Child's name;Class\nPat;Dvořák;3a\nLee;Ana;3b".encode("cp1250")
    give(page, "Choose a list or workbook", roster, "players.csv")
    expect(page.get_by_role("alert")).to_contain_text("Which column holds the names")
    expect(page.get_by_role("alert")).not_to_contain_text("--column")
    shot(page, "roster-question")
    page.get_by_label("Column 2").select_option(label="Name")
    press(page, "Dvořák")
    expect(page.get_by_text("2 divisions: 3a, 3b")).to_be_visible()
    page.get_by_label("The file's letters").select_option(label="Western (Windows)")
    expect(page.locator(".name-cloud")).to_contain_text("Dvoøák")
    shot(page, "roster-picked")

    give(page, "Choose a list or workbook", "Ana\nÇağla\n".encode("cp1254"), "players.txt")
    expect(page.get_by_role("button", name="Çaðla")).to_be_visible()
    shot(page, "roster-spellings")
    press(page, "Çağla")
    expect(page.locator(".name-cloud")).to_contain_text("Çağla")

    page.goto("/#/decks/type")
    give(page, "Open a file", b"card;stars\nred camel;3", "cards.csv")
    page.get_by_label("Column 2").select_option(label="Clouds")
    press(page, "Use 1 card")
    expect(page.get_by_role("img", name="red camel; gives 3 clouds")).to_be_visible()
