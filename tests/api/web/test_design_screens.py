"""Designing a carpet, the course, and practice that survives a reload, in a real browser."""

from dataclasses import replace

import pytest

from magicfold.api.library.carpets import save_carpet
from magicfold.box.own_carpet import own_carpet
from tests.api import drawings
from tests.api.scanned_cards import three_cards as three_cards
from tests.api.web.steps import press

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_carpet_is_designed_from_a_drawing_saved_and_renamed(page, shot):
    page.goto("/#/carpets")
    page.get_by_role("link", name="Design a carpet").click()
    photo = drawings.on_paper(drawings.house)
    page.get_by_label("Add pictures").set_input_files(
        {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    page.get_by_label("Name of the picture").fill("")
    press(page, "Show the carpet")
    for why, name in (("needs a name", "my/house"), ("holds '/'", "house")):
        page.get_by_role("dialog", name="What does IMG_1.jpg show?").get_by_label(why).fill(name)
        press(page, "Name it")
    expect(page.get_by_role("alert")).to_contain_text("needs at least 4 pictures, not 1")
    page.reload()
    expect(page.get_by_label("Name of the picture")).to_have_value("house")
    page.get_by_text("Choose from our symbols").click()
    for symbol in ("fish", "key", "butterfly"):
        press(page, symbol)
    press(page, "Show the carpet")
    press(page, "red fish")
    page.get_by_label("Symbol", exact=False).last.select_option("key")
    press(page, "Place it")
    expect(page.get_by_role("button", name="red key")).to_have_count(2)
    page.get_by_label("The carpet's name").fill("Class 2")
    shot(page, "design")
    press(page, "Save and print")
    expect(page.locator(".carpet-bar")).to_contain_text("Class 2")

    page.goto("/#/carpets")
    page.get_by_role("listitem", name="Class 2").get_by_role("button", name="Details").click()
    press(page, "Rename colors or symbols")
    page.get_by_label("New name for the symbol house").fill("key")
    press(page, "Rename")
    expect(page.get_by_role("alert")).to_contain_text('The name "key" is taken')
    shot(page, "rename")
    page.get_by_label("New name for the symbol house").fill("home")
    press(page, "Rename")
    expect(
        page.get_by_role("listitem", name="Class 2").get_by_alt_text("red home")
    ).to_be_attached()


@pytest.mark.usefixtures("three_cards")
def test_the_course_says_how_to_start_and_outlasts_a_renaming_as_a_scan_does(
    page, shot, server, laptop, blank_photo
):
    save_carpet(replace(own_carpet(), is_own=False), "Mine", default=True, data=server.data)
    page.goto("/#/decks/scan")
    photo = {"name": "cards.jpg", "mimeType": "image/jpeg", "buffer": blank_photo}
    page.get_by_label("Photograph the cards").set_input_files(photo)
    expect(page.get_by_role("img", name="red camel, blue lamp")).to_be_attached()
    page.goto("/#/practice")
    page.get_by_role("link", name="Learn to fold").click()
    expect(page.get_by_role("heading", name="1. Fold in half")).to_be_visible()
    shot(page, "course", full_page=False)
    press(page, "Show me how")
    expect(page.get_by_text("the red camel top left")).to_be_in_viewport()
    expect(page.locator(".lesson-shows")).to_contain_text("Now the left column shows blue lamp")
    shot(page, "course-lesson")
    press(page, "Next step")
    expect(page.get_by_text("This is what shows.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("This is what shows.")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "I did it!")
    expect(page.get_by_role("heading", name="2. Fold behind")).to_be_visible()
    laptop.post("/carpet/names", json={"names": {"camel": "lamp", "lamp": "camel"}})
    page.goto("/#/course")
    page.reload()
    expect(page.get_by_role("heading", name="2. Fold behind")).to_be_visible()
    page.goto("/#/decks/scan")
    expect(page.get_by_role("img", name="red lamp, blue camel")).to_be_attached()


def test_practice_keeps_its_hints_in_view_survives_a_reload_and_ignores_a_double_tap(
    new_page, shot
):
    page = new_page(375, 667)
    page.clock.set_fixed_time(3600)  # or a slow machine would run out of the card's time
    page.goto("/#/practice")
    press(page, "Start")
    card = page.locator(".practice-table .spell-card").get_attribute("aria-label")
    press(page, "Hint")
    for _ in range(2):
        hint = page.get_by_role("button", name="Next hint")
        expect(hint).to_be_in_viewport(ratio=1)
        bar, table, stage = (
            page.locator(part).bounding_box() for part in ("#bar", ".practice-table", ".stage")
        )
        assert bar["height"] <= table["y"] <= stage["y"] - table["height"]
        expect(page.locator("#tabs")).to_be_hidden()
        shot(page, "practice-hint", full_page=False)
        page.reload()
    expect(page.locator(".practice-table .spell-card")).to_have_attribute("aria-label", card)

    done = page.get_by_role("button", name="Done!")
    done.click(trial=True)
    box = done.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.reload()
    press(page, "It does")
    expect(page.get_by_text("Folded with")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Folded with")).to_be_visible()
