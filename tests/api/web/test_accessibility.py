"""The three main jobs by keyboard alone, and each screen's first view in the dark theme.

The `shot` fixture runs axe-core on the screens that the other tests reach.
"""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MOST_TABS = 80
FIRST_VIEWS = (
    "event?new",
    "games/score",
    "games/odds",
    "games/new/voodoo",
    "decks/new",
    "decks/scan",
)


def reach(page, control):
    """Press Tab until `control` has the focus."""
    expect(control).to_be_attached()
    for _ in range(MOST_TABS):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the Tab key does not reach {control}")


def use(page, control, key="Enter"):
    reach(page, control)
    expect(control).not_to_have_attribute("data-settling", "")
    page.keyboard.press(key)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


@pytest.fixture
def laptop(new_page):
    page = new_page(1280, 800)
    page.goto("/")
    return page


def test_a_photo_is_judged_by_keyboard(laptop, fold_photo):
    with laptop.expect_file_chooser() as choosing:
        use(laptop, laptop.get_by_label("Take a photo"), "Space")
    choosing.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": fold_photo.jpeg})
    sheet = laptop.get_by_role("dialog", name="Which card?")
    for icon in fold_photo.icons:
        use(laptop, button(sheet.get_by_role("group", name="Icons"), icon))
    use(laptop, button(sheet, "Use this card"))
    expect(laptop.locator(".verdict-word")).to_have_text("Match")


def test_a_tournament_is_seated_and_a_result_sent_by_keyboard(laptop):
    use(laptop, laptop.get_by_role("link", name="Tournament"))
    use(laptop, laptop.get_by_role("link", name="New event"))
    for field, text in (
        (laptop.get_by_label("Name of the event"), "Cup"),
        (laptop.locator("textarea").first, "Ana\nBo\nCy"),
    ):
        reach(laptop, field)
        laptop.keyboard.type(text)
    use(laptop, button(laptop, "Make the event"))
    use(laptop, button(laptop, "Seat round 1"))
    use(laptop, laptop.locator(".table-card").first)
    for seat in (2, 0):
        use(laptop, laptop.locator(".place-tap").nth(seat))
    use(laptop, button(laptop, "Send the result"))
    expect(laptop.locator(".table-card").first).to_contain_text("Done")


def test_a_deck_is_made_and_printed_by_keyboard(laptop):
    use(laptop, laptop.get_by_role("link", name="Decks"))
    use(laptop, laptop.locator("a[href='#/decks/new']"))
    reach(laptop, laptop.get_by_role("spinbutton", name="Cards"))
    laptop.keyboard.type("4")
    use(laptop, button(laptop, "Make the deck"))
    expect(laptop.locator(".graded")).to_have_count(4)
    with laptop.expect_download() as saving:
        use(laptop, button(laptop, "Cards"))
    assert saving.value.path().read_bytes().startswith(b"%PDF")


def test_every_screen_opens_without_a_fault_in_the_dark(new_page, root, shot):
    shell = (root / "api" / "web" / "shell.js").read_text(encoding="utf-8")
    sections = re.findall(r'\["([\w-]*)", "\./', shell)
    assert {"", "judge", "event"} < set(sections)
    page = new_page(color_scheme="dark")
    for address in [f"/#/{view}" for view in (*sections, *FIRST_VIEWS)]:
        page.goto(address)
        expect(page.get_by_role("heading").first).to_be_visible()
        shot(page, "dark" + re.sub(r"\W+", "-", address))
        expect(page.get_by_text("That did not work")).to_have_count(0)
