"""The home screen, tapping a fold in, lessons and practice, in a real browser."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def tap(scope, *icons):
    for icon in icons:
        scope.get_by_role("group", name="Icons").get_by_role(
            "button", name=icon, exact=True
        ).click()


def test_a_lesson_goes_on_from_its_step_after_a_reload(page):
    page.goto("/#/solve?card=red camel, blue lamp, yellow palace, purple moon")
    page.get_by_role("button", name="Next hint").click()
    expect(page.locator(".lesson-sentence")).to_contain_text("Hint 2")
    page.reload()
    expect(page.locator(".lesson-sentence")).to_contain_text("Hint 2")


def test_a_fold_is_tapped_in_and_judged_with_no_photo_and_no_enrollment(page, shot):
    page.goto("/")
    expect(page.get_by_text("Take a photo")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Tap what shows")).to_be_in_viewport()
    shot(page, "home")
    page.get_by_role("link", name="Tap what shows").click()
    tap(page.get_by_role("dialog"), "red camel", "blue lamp", "yellow palace", "purple moon")
    shot(page, "tap-face")
    page.get_by_role("button", name="That is what shows").click()
    tap(
        page.get_by_role("dialog", name="Which card?"),
        "red moon",
        "any blue",
        "any palace",
        "anything",
    )
    shot(page, "tap-card")
    page.get_by_role("button", name="Use this card").click()

    expect(page.locator(".verdict-word")).to_have_text("Needs 1 Djinn")
    shot(page, "verdict-needs-djinn", full_page=False)
    page.get_by_role("button", name="Holds 0 Djinn").click()
    expect(page.locator(".verdict-word")).to_have_text("No match")
    expect(page.locator(".verdict")).to_contain_text("1 Djinn would mend it")
    expect(page.get_by_role("link", name="Enroll your carpet")).to_be_visible()
    shot(page, "verdict-miss")
    page.get_by_role("radio", name="1").check()
    expect(page.locator(".verdict-word")).to_have_text("Match, 1 Djinn")
    shot(page, "verdict-match")

    page.get_by_role("button", name="Show me how").click()
    expect(page.locator(".lesson-sentence")).to_contain_text("Step 1 of 2")
    shot(page, "show-me-how")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Judge the next fold").click()
    expect(page.get_by_role("button", name="Choose a card")).to_be_visible()
    shot(page, "judge-empty")


def test_four_icons_in_a_strip_are_no_match(page):
    page.goto("/#/judge/tap")
    tap(page.get_by_role("dialog"), "red camel", "blue lamp", "yellow moon", "purple palace")
    page.get_by_role("radio", name="Strip").check()
    page.get_by_role("button", name="That is what shows").click()
    tap(page.get_by_role("dialog", name="Which card?"), *["anything"] * 4)
    page.get_by_role("button", name="Use this card").click()
    expect(page.locator(".verdict")).to_contain_text("this is a 1×4 strip")


def test_hints_come_one_at_a_time_and_the_animation_ends_on_the_face(new_page, shot):
    page = new_page(reduced_motion="no-preference", color_scheme="dark")
    page.goto("/#/solve")
    tap(page, "red camel", "purple palace")
    shot(page, "solve-question")
    with page.expect_response("**/v1/solve") as answer:
        page.get_by_role("button", name="Find the fold").click()
    solution = answer.value.json()
    sentences = [step["sentence"] for step in solution["steps"]]

    for number, sentence in enumerate(sentences, 1):
        expect(page.locator(".lesson-sentence")).to_have_text(f"Hint {number}{sentence}")
        for later in set(sentences[number:]) - {sentence}:
            expect(page.get_by_text(later)).to_have_count(0)
        shot(page, f"hint-{number}")
        page.get_by_role("button", name="Next hint").click()
    expect(page.locator(".lesson-sentence")).to_contain_text("This is what shows")
    shown = page.locator(".stage .entry").evaluate_all("all => all.map(one => one.alt)")
    assert sorted(shown) == ["purple palace", "red camel"]

    with page.expect_download() as download:
        page.get_by_role("button", name="Steps as SVG").click()
    assert b"<svg" in download.value.path().read_bytes()


def test_an_impossible_card_says_why_and_offers_the_nearest(page, shot):
    page.goto("/#/solve?card=red camel, red camel")
    expect(page.get_by_role("heading", name="No fold meets this card")).to_be_visible()
    shot(page, "impossible")
    page.locator(".card-choice").first.click()
    expect(page.locator(".lesson")).to_be_visible()


def test_every_face_is_listed_and_a_tuck_has_its_layer_diagram(page, shot):
    page.goto("/#/faces")
    expect(page.get_by_role("heading", name="This carpet can show 637 faces")).to_be_visible()
    shot(page, "faces", full_page=False)
    page.get_by_role("button", name="With a tuck").click()
    expect(page.locator(".face-gallery .face")).to_have_count(6)
    page.locator(".face-gallery a").first.click()
    page.get_by_role("radio", name="The whole fold").check()
    page.locator(".lesson-steps").get_by_role("button", name=re.compile("tuck", re.I)).first.click()
    expect(page.locator(".layer-stacks .moved").first).to_be_visible()
    shot(page, "tuck")


def test_a_mistyped_address_gets_a_message_and_its_text_stays_text(page):
    page.goto("/#/solve?card=<img src=x>")
    expect(page.locator(".empty")).to_contain_text("<img")
    page.goto("/#/constructor")
    expect(page.get_by_role("heading", name="Nothing here")).to_be_visible()
