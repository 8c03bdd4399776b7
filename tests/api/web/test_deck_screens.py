"""Decks, printing, practice and the API's reference, in a real browser."""

import pytest

from tests.api.web.steps import press

expect = pytest.importorskip("playwright.sync_api").expect


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_owned_cards_are_typed_mended_saved_printed_and_offered_to_the_judge(page, shot):
    page.goto("/#/decks")
    shot(page, "decks")
    page.get_by_role("link", name="Enter the cards that you own").click()
    page.get_by_label("The cards").fill("red camel, blue lamp; 3\nred camle; 1")
    press(page, "Check the cards")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    shot(page, "deck-typing")
    page.get_by_label("The cards").fill("red camel, blue lamp; 3\nred camel, red camel; 1")
    press(page, "Check the cards")
    expect(page.get_by_role("alert")).to_contain_text("No fold was found for 1 card")
    shot(page, "deck-flagged")
    page.get_by_text("impossible").click()
    shot(page, "deck-card")
    press(page, "Take it out")

    expect(page.get_by_role("heading", name="1 card")).to_be_visible()
    press(page, "Add a card")
    press(page.get_by_role("group", name="Icons"), "any moon")
    press(page, "Use this card")
    press(page, "2")
    expect(page.get_by_role("img", name="any moon; gives 2 clouds")).to_be_visible()
    page.reload()
    press(page, "Save")
    page.get_by_label("Its name").fill("<i>김민준")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="<i>김민준")).to_be_visible()
    assert downloaded(page, "Cards")[1].startswith(b"%PDF")
    assert '"red camel, blue lamp",3' in downloaded(page, "List")[1].decode("utf-8-sig")

    page.goto("/#/judge")
    press(page, "Choose a card")
    page.get_by_role("radio", name="From a deck").check()
    page.get_by_role("button", name="red camel, blue lamp; gives 3 clouds").first.wait_for()
    shot(page, "card-from-deck")
    page.get_by_role("button", name="red camel, blue lamp; gives 3 clouds").first.click()
    expect(page.get_by_role("button", name="Card: red camel, blue lamp")).to_be_visible()


def test_a_deck_is_made_to_order_reported_on_and_exported(page, shot):
    page.goto("/#/decks/new")
    page.get_by_role("switch", name="Choose how many of each level").check()
    for level, count in (("Easy", "1"), ("Medium", "0"), ("Hard", "2")):
        page.get_by_role("spinbutton", name=level).fill(count)
    page.get_by_role("switch", name="No face meets two cards").check()
    page.get_by_text("More options").click()
    page.get_by_label("Seed").fill("1")
    shot(page, "deck-maker")
    press(page, "Make the deck")
    expect(page.locator(".graded", has_text="hard")).to_have_count(2)
    shot(page, "deck")
    press(page, "Report")
    expect(page.get_by_text("No face meets two cards.")).to_be_visible()
    expect(page.locator(".report-chart").last).to_have_text("Easy1Medium0Hard2")
    shot(page, "deck-report")
    page.keyboard.press("Escape")
    press(page, "Export")
    page.get_by_label("Size, in mm").fill("mini")
    shot(page, "deck-export")
    assert downloaded(page, "Download")[0] == "magicfold-cards.zip"


def test_pdfs_are_downloaded_with_the_chosen_options(page, shot):
    page.goto("/#/print")
    page.get_by_role("radio", name="A4").check()
    page.get_by_role("switch", name="Grayscale").check()
    shot(page, "print")
    with page.expect_request("**/v1/print") as request:
        name, content = downloaded(page, "Track as PDF")
    assert (name, content[:4]) == ("magicfold-track.pdf", b"%PDF")
    assert request.value.post_data_json["grayscale"] is True
    assert downloaded(page, "Back, SVG")[0] == "magicfold-carpet-back.svg"


def test_practice_rises_after_a_match_charges_for_hints_and_runs_out_of_time(page, shot):
    page.clock.install(time=0)
    page.goto("/#/practice")
    shot(page, "practice-start")
    page.clock.pause_at(3600)
    press(page, "Start")
    expect(page.get_by_role("timer")).to_have_text("60")
    press(page, "Hint")
    page.clock.run_for(1000)
    expect(page.get_by_role("timer")).to_have_text("54")
    shot(page, "practice")
    press(page, "Done!")
    press(page, "It does")
    expect(page.get_by_text("Folded with 54 seconds left: 64 points.")).to_be_visible()
    press(page, "Next card")
    expect(page.get_by_role("heading", name="Level 2")).to_be_visible()
    page.clock.fast_forward(61_000)
    expect(page.get_by_text("Time is up.")).to_be_visible()
    for _ in range(8):
        press(page, "Next card")
        press(page, "Skip")
    press(page, "See the score")
    expect(page.get_by_text("You folded 1 of 10 cards.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Your best: 64 points")).to_be_visible()

    page.get_by_role("link", name="Today's card").click()
    press(page, "Start")
    page.clock.run_for(4200)
    shot(page, "daily")
    press(page, "Done!")
    expect(page.get_by_text("4.2 seconds. You beat it!")).to_be_visible()


def test_the_api_reference_draws_every_route_with_no_internet(page):
    paths = page.request.get("/openapi.json").json()["paths"]
    access = paths["/v1/access"]["get"]
    page.goto("/docs")
    # Of so long a list, Swagger UI draws only what is in view.
    page.set_viewport_size({"width": 700, "height": 12_000})
    expect(page.locator(".opblock")).to_have_count(sum(map(len, paths.values())))
    page.set_viewport_size({"width": 700, "height": 900})
    page.goto("/docs#/" + "/".join(access["tags"] + [access["operationId"]]))
    page.reload()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("certificate_sha256")
