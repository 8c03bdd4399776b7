"""One photo and no taps, at the size of a phone: a scanned deck, a fold, and a round of four."""

import re
from unittest.mock import ANY

import pytest

from magicfold.api.library.saved_decks import save_deck
from magicfold.box.own_carpet import own_carpet
from magicfold.deck import Deck, SpellCard
from magicfold.vision.cards import naming
from magicfold.vision.cards.scanning import named_deck, scan
from tests.api.web.steps import give, press

expect = pytest.importorskip("playwright.sync_api").expect

CARPET = own_carpet()


@pytest.fixture
def knows_all_but_one(app, played, monkeypatch):
    """The deck in use lacks the round's second card, and no card can be read unaided."""
    seen = scan([played.sheet], CARPET)
    names = [SpellCard(card, 2) for card in played.cards]
    del seen[1], names[1]
    save_deck(app.state.log, named_deck(seen, Deck(CARPET.layout, tuple(names))), "Box", use=True)
    monkeypatch.setattr(naming, "named", lambda found, *_: [seen for seen, _ in found])
    return played.cards[1]


def tap_in(page, card):
    sheet = page.get_by_role("dialog").last
    expect(sheet.get_by_role("group", name="Icons")).to_be_visible()
    while (taken := sheet.get_by_role("button", name="Take out")).count():
        taken.last.click()
    for entry in card.entries:
        press(sheet.get_by_role("group", name="Icons"), str(entry))


def titles(page):
    return page.locator(".fold-row strong")


def test_a_scanned_deck_judges_a_fold_and_a_round_with_no_tap(page, shot, played):
    page.goto("/#/decks")
    page.get_by_role("link", name="Scan the cards in your box").click()
    with page.expect_response("**/v1/decks/scan") as scanned:
        give(page, "Photograph the cards", played.sheet)
    proposals = list(zip(scanned.value.json()["cards"], played.cards, strict=True))
    assert all(
        CARPET.card(seen["card"]).key == card.key for seen, card in proposals if seen["sure"]
    )
    for place, (seen, card) in enumerate(proposals):
        if not seen["sure"]:
            page.locator(".of-pairs .card-choice").nth(place).click()
            tap_in(page, card)
            with page.expect_response("**/scan/answers"):
                press(page, "Done")
            expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(page.get_by_text("none left to check")).to_be_visible()
    press(page, "Save")
    page.get_by_label("Its name").press("Enter")
    expect(page.get_by_role("switch", name="Know these cards in photos")).to_be_checked()

    page.goto("/#/")
    give(page, "Take a photo", played.fold)
    expect(page.locator(".verdict-word")).to_have_text("Match")
    expect(page.locator(".card-line")).to_contain_text("Known from your deck")
    shot(page, "no-taps")
    press(page, "Not this card")
    tap_in(page, CARPET.card("red camel"))
    shot(page, "not-this-card")
    press(page, "Use this card")
    expect(page.locator(".verdict-word")).to_have_text("No match")
    expect(page.get_by_text("The card beside the fold looks like another")).to_be_visible()

    page.goto("/#/")
    give(page, "Whole table", played.table)
    expect(titles(page)).to_have_text(["Match"] * 4)
    expect(page.locator(".fold-badge")).to_have_count(4)
    expect(page.get_by_role("img", name="The photo of the table")).to_be_visible()
    shot(page, "table")


def test_an_unknown_card_is_asked_for_alone_and_then_noted(page, shot, played, knows_all_but_one):
    page.goto("/#/table")
    give(page, "Photograph the table", played.table)
    expect(titles(page).filter(has_text=re.compile("^Match$"))).to_have_count(3)
    shot(page, "table-asks")
    page.locator(".fold-badge", has_text="Which card?").click()
    expect(page.get_by_role("img", name="The card in the photo")).to_be_visible()
    tap_in(page, knows_all_but_one)
    with page.expect_response("**/v1/deck/learn") as learned:
        press(page, "Use this card")
    expect(titles(page)).to_have_text(["Match"] * 4)
    assert learned.value.json() == {"card": ANY, "deck": "Box", "provisional": True}

    page.locator(".fold-row").first.click()
    expect(page.get_by_role("dialog").locator(".verdict-word")).to_have_text("Match")
    shot(page, "table-fold")
    press(page, "This is nobody's claim")
    expect(titles(page)).to_have_count(3)


def nearly(fold):
    """A card that this fold meets but for one entry."""
    icons = [cell["candidates"][0] for row in fold["reading"]["grid"] for cell in row]
    absent = next(str(icon) for icon in CARPET.layout.icons if str(icon) not in icons)
    return CARPET.card([*icons[:-1], absent])


def test_a_tables_corrections_count_at_once_and_outlast_a_reload(
    new_page, shot, played, knows_all_but_one
):
    page = new_page(360, 720)
    page.goto("/#/table")
    with page.expect_response("**/v1/table") as answer:
        give(page, "Photograph the table", played.table)
    folds = answer.value.json()["folds"]
    shot(page, "table-360", full_page=False)
    page.get_by_role("button", name=re.compile("No card$")).click()
    expect(titles(page)).to_have_text(["Match"] * 3)
    first, second, _ = (fold for fold in folds if fold["card"])

    page.get_by_role("button", name="The card of fold 2").click()
    likely = page.get_by_role("group", name="The likeliest cards").get_by_role("button")
    shot(page, "table-likely")
    likely.first.click()
    expect(page.get_by_role("button", name=f"The card of fold 2: {second['card']}.")).to_be_hidden()

    page.locator(".fold-row").first.click()
    press(page, "Not this card")
    tap_in(page, nearly(first))
    press(page, "Use this card")
    expect(page.locator(".verdict-word")).to_have_text("Needs 1 Djinn")
    expect(page.get_by_role("button", name="Holds 1 Djinn")).to_be_in_viewport(ratio=1)
    shot(page, "table-needs-djinn")
    press(page, "Close")
    expect(titles(page).first).to_have_text("Needs 1 Djinn")
    shot(page, "table-corrected", full_page=False)
    page.locator(".fold-row").first.click()
    press(page, "Holds 2 Djinn")
    expect(page.locator(".verdict-word")).to_have_text("Match, 1 Djinn")
    page.go_back()
    expect(titles(page).first).to_have_text("Match, 1 Djinn")
    shown = titles(page).all_inner_texts()
    page.get_by_role("link", name="Home").click()
    page.locator(".hero").wait_for()
    page.go_back()
    page.reload()
    expect(titles(page)).to_have_text(shown)


def test_a_table_of_a_strange_carpet_offers_to_enroll_it(page, shared):
    page.goto("/#/table")
    give(page, "Photograph the table", (shared / "rounds" / "bazaar" / "table-1.jpg").read_bytes())
    enroll = page.get_by_role("link", name="Enroll this carpet")
    expect(enroll).to_have_attribute("href", "#/enroll?then=%23%2Ftable")


def test_a_tables_photo_becomes_a_ruling_for_each_player(page, shot, played, knows_all_but_one):
    names = ["Ana", "Bo", "Cy", "Di"]
    page.request.post("/v1/events", data={"name": "Cup", "players": names, "seed": 1})
    page.request.post("/v1/events/cup/rounds", data={})
    page.goto("/#/event/cup/table/1/1")
    give(page, "Photograph the whole table", played.table)
    for place, name in enumerate(names):
        press(page.get_by_role("group", name="Whose fold").nth(place), name)
        expect(page.locator(".fold-badge").nth(place)).to_contain_text(name)
    shot(page, "event-folds")
    for place, name in ((0, "Bo"), (1, "Ana")):
        press(page.get_by_role("group", name="Whose fold").nth(place), name)
        expect(page.locator(".fold-badge", has_text=name)).to_have_count(1)
        expect(page.locator(".fold-badge").nth(place)).to_contain_text(name)

    page.locator(".fold-row", has_text="Which card?").click()
    give(page, "Retake", played.fold)
    expect(page.locator(".verdict-word")).to_have_text("Match")
    shot(page, "event-fold")
    page.get_by_role("link", name="Done").click()
    expect(titles(page)).to_have_text(["Match"] * 4)
    rulings = page.request.get("/v1/events/cup/rulings").json()
    assert len(rulings) == 5
    assert {ruling["player"] for ruling in rulings} == {1, 2, 3, 4}

    page.locator(".fold-row").last.click()
    press(page, "Other card")
    page.get_by_role("radio", name="Tap").check()
    last = page.request.get(f"/v1/events/cup/rulings/{rulings[1]['id']}").json()
    tap_in(page, nearly(last["words"][0]["details"]))
    press(page, "Use this card")
    expect(page.locator(".verdict-word")).to_have_text("Needs 1 Djinn")
    shot(page, "event-needs-djinn", full_page=False)
    press(page, "Holds 1 Djinn")
    expect(page.locator(".verdict-word")).to_have_text("Match, 1 Djinn")
