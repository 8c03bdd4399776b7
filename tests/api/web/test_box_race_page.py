"""Racing with the box's own cards, from rendered photos of the table."""

import re

import pytest

from magicfold.api.library.saved_decks import save_deck

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = ["Ada", "Christopher", "Christina", "Dev"]


def upload(photo):
    return {"name": "round.jpg", "mimeType": "image/jpeg", "buffer": photo}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def moved(page, name):
    old = page.locator(".racers").element_handle()
    press(page, name)
    page.wait_for_function("old => !old.isConnected", arg=old)


def start(page, names):
    page.goto("/#/race")
    for _ in names[2:]:
        press(page, "Add a player")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_role("radio", name="From the box").check()
    press(page, "Start the race")


def expect_spaces(page, *spaces):
    expect(page.locator(".racers li")).to_contain_text([f"on space {at}" for at in spaces])


def test_one_photo_checks_a_round_and_who_sits_where_is_asked_once(app, page, shot, played):
    save_deck(app.state.log, played.deck, "Box", use=True)
    start(page, NAMES)
    expect(page.get_by_text("Photograph the table")).to_be_in_viewport()
    shot(page, "box-ready")
    page.get_by_label("Photograph the table").set_input_files(upload(played.table))
    press(page, "Accept")
    for number, name in enumerate(NAMES[:3], 1):
        expect(page.get_by_role("heading", name=f"Whose is fold {number}?")).to_be_visible()
        press(page, name)
    moved(page, "Ada took token 4")
    page.reload()
    expect(page.locator(".takes .badge")).to_have_text(["Match"] * 4)
    expect(page.get_by_role("button", name="Dev took token 1")).to_be_in_viewport()
    shot(page, "box-tokens")
    for name in ("Christopher took token 2", "Christina took token 3", "Dev took token 1"):
        moved(page, name)
    moved(page, "Push Ada")
    expect_spaces(page, 2 + 3, 2 + 1, 7, 2)  # Each card gives 2, and a shortcut runs from 4 to 7.

    page.get_by_label("Photograph the table").set_input_files(upload(played.table))
    press(page, "Accept")
    expect(page.locator(".box-round .fold-badge")).to_contain_text(["Ada", "Chr", "Chr", "Dev"])
    moved(page, "Dev took token 3")
    moved(page, "Nobody else has a card")
    expect_spaces(page, 5, 3, 7, 2 + 2 + 2)


def test_a_round_is_entered_by_hand_with_the_shadow_riders_card(page, shot):
    start(page, ["Ada", "Bo"])
    press(page, "Enter the round by hand")
    press(page, "Bo took token 1")
    moved(page, "2 clouds")
    moved(page, "Nobody else has a card")
    expect(page.locator(".race-panel")).to_contain_text("the card left at token 2")
    shot(page, "box-rider")
    moved(page, "1 cloud")
    moved(page, "Match")
    moved(page, "Push Ada")
    expect_spaces(page, 0, 2, 2)


def test_in_an_ordinary_race_the_card_in_the_photo_names_itself(app, page, played):
    """The phone deals the generated deck here, so the photo's card is not the claimed one."""
    save_deck(app.state.log, played.deck, "Box", use=True)
    page.goto("/#/race")
    page.get_by_role("combobox").select_option(value="")
    press(page, "Start the race")
    for name in ("Reveal the cards", "Red claims card 2", "Time is up"):
        moved(page, name)
    page.get_by_label("Photo", exact=True).set_input_files(upload(played.fold))
    press(page, "Accept the match")
    expect(page.get_by_text(f"The card in the photo is {played.card}")).to_be_visible()
    press(page, "It is Red's fold")
    moved(page, re.compile("^Accept the"))
    press(page, "The log, and more")
    expect(page.get_by_role("dialog")).to_contain_text("Red shows")
