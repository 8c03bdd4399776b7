"""Racing with the box's own cards, from rendered photos of the table, on a small phone."""

import io
import re

import pytest
from PIL import Image

from magicfold.api.library.saved_boards import save_board, saved_boards
from magicfold.api.library.saved_decks import save_deck
from magicfold.games.magic_fold.components import GameBoard
from tests.api.web.steps import press

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = ["Ada", "Christopher", "Christina", "Dev"]
BOARD = {
    "track": {"palace": 20, "rainbow_cloud": 9, "cobra_spaces": [5]},
    "cobras": [{"kind": "move_back", "amount": 2}, {"kind": "no_djinn"}],
}
COUNT_TAPS = "addEventListener('pointerdown', () => (window.taps = (window.taps ?? 0) + 1), true)"


@pytest.fixture
def page(new_page):
    return new_page(390, 720)


def upload(photo):
    return {"name": "round.jpg", "mimeType": "image/jpeg", "buffer": photo}


def moved(page, name):
    old = page.locator(".racers").element_handle()
    press(page, name)
    page.wait_for_function("old => !old.isConnected", arg=old)


def photograph(page, label, photo):
    """Tap the button where it lies, with no scrolling, and let the camera give this photo."""
    button = page.locator("label.button", has_text=label)
    expect(button).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-settling]")).to_have_count(0)
    with page.expect_file_chooser() as camera:
        button.tap()
    camera.value.set_files(upload(photo))


def start(page, names, board=None):
    page.goto("/#/race")
    for _ in names[2:]:
        press(page, "Add a player")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_role("radio", name="From the box").check()
    if board:
        page.get_by_role("combobox", name="Board").select_option(label=board)
    press(page, "Start the race")


def expect_spaces(page, *spaces):
    expect(page.locator(".racers li")).to_contain_text([f"on space {at}" for at in spaces])


def test_three_rounds_take_one_tap_each_and_the_race_is_saved_and_opened(app, page, shot, played):
    save_deck(app.state.log, played.deck, "Box", use=True)
    page.add_init_script(COUNT_TAPS)
    start(page, NAMES)
    expect(page.get_by_text("Move the meeples on your own board")).to_be_visible()
    shot(page, "box-ready", full_page=False)
    page.evaluate("window.taps = 0")
    for number in (1, 2, 3):
        with page.expect_response("**/moves"):
            photograph(page, "Photograph the", played.table)
        expect(page.get_by_text(f"Round {number}", exact=True)).to_be_visible()
        expect(page.locator(".fold-row strong")).to_have_text(["Match"] * 4)
        expect(page.locator(".earns")).to_have_text(["2 clouds"] * 4)
        assert page.evaluate("window.taps") == number
    print(f"Three rounds took {page.evaluate('window.taps')} taps.")
    shot(page, "box-round", full_page=False)
    last_row, dock = (page.locator(part).last.bounding_box() for part in (".fold-line", ".dock"))
    assert last_row["y"] + last_row["height"] <= dock["y"]
    assert page.locator(".fold-badge").first.bounding_box()["height"] >= 44
    expect(page.locator(".track")).to_have_count(0)
    expect(page.locator(".race")).not_to_contain_text("Ada")

    press(page, "Fold 2: 2 clouds")
    with page.expect_response("**/moves"):
        press(page, "1 cloud")
    page.set_viewport_size({"width": 360, "height": 720})
    page.reload()
    expect(page.locator(".earns").nth(1).get_by_role("img")).to_have_accessible_name(
        "1 cloud and a Djinn"
    )
    shot(page, "box-round-360", full_page=False)

    press(page, "The log, and more")
    with page.expect_download() as saved:
        press(page, "Save this race")
    page.goto("/#/race")
    page.get_by_label("Open a saved race").set_input_files(saved.value.path())
    expect(page.get_by_text("Round 3", exact=True)).to_be_visible()
    press(page, "At the palace")
    press(page, "Christina")
    expect(page.locator(".winner")).to_have_text("Christina wins the race.")
    press(page, "The log, and more")
    expect(page.get_by_role("dialog")).to_contain_text("The card shows 1 cloud.")


def test_on_a_described_board_owners_and_cobras_are_asked_every_round(app, page, shot, played):
    save_deck(app.state.log, played.deck, "Box", use=True)
    save_board(app.state.log, GameBoard.model_validate(BOARD), "Ours")
    start(page, NAMES, "Ours")
    expect(page.locator(".track")).to_be_visible()
    expect(page.get_by_text("stand-in")).to_have_count(0)
    photograph(page, "Photograph the table", played.table)
    for name, token in (("Ada", 4), ("Christopher", 2), ("Christina", 3)):
        press(page, name)
        press(page, f"Token {token}")
        if name == "Ada":
            page.reload()
            expect(page.get_by_role("button", name="Ada", exact=True)).to_be_disabled()
            shot(page, "box-owners", full_page=False)
    expect(page.locator(".fold-row").last).to_contain_text("Dev, token 1")
    moved(page, "Move the meeples")
    moved(page, "Push Ada")
    expect(page.get_by_role("heading", name="Which cobra did Ada turn up")).to_be_visible()
    shot(page, "box-cobra", full_page=False)
    moved(page, "Move back 2 spaces")
    expect_spaces(page, 2 + 3 - 2, 2 + 1, 2 + 2, 2)

    page.get_by_role("button", name="Correct Dev").click()
    page.get_by_role("spinbutton", name="Space").fill("8")
    page.get_by_role("radio", name="3").check()
    shot(page, "box-correct")
    moved(page, "Correct it")
    expect(page.locator(".racers li").last).to_contain_text("on space 8")
    expect(page.locator(".racers li").last.get_by_role("img", name="3 Djinn")).to_be_visible()
    shot(page, "box-track", full_page=False)

    Image.open(io.BytesIO(played.table)).rotate(180).save(
        turned := io.BytesIO(), "JPEG", quality=95
    )
    photograph(page, "Photograph the table", turned.getvalue())
    expect(page.locator(".fold-row")).to_have_count(4)
    expect(page.locator(".fold-rows")).not_to_contain_text(re.compile("|".join(NAMES)))
    expect(page.get_by_role("button", name="Move the meeples")).to_have_count(0)


def test_a_board_is_described_once_and_kept_through_a_reload(app, page, shot):
    page.goto("/#/race")
    shot(page, "race-setup-720", full_page=False)
    page.get_by_role("link", name="Describe your board").click()
    page.get_by_label("Steps to the Sky Palace").fill("24")
    for mark, spaces in (("Rainbow", [8]), ("Shortcuts", [3, 7]), ("Cobras", [5, 12])):
        page.get_by_role("radio", name=mark).check()
        for space in spaces:
            press(page, f"Space {space}")
    page.get_by_label("Cobra 1").select_option(label="Move back 3 spaces")
    press(page, "Save the board")
    expect(page.get_by_role("alert")).to_contain_text("2 cobra spaces to fill")
    page.reload()
    page.get_by_label("Cobra 2").select_option(label="Only the left hand next round")
    shot(page, "board")
    press(page, "Save the board")
    expect(page.get_by_role("link", name="Edit this board")).to_be_visible()
    board = saved_boards(app.state.log)["My board"]
    assert board.model_dump(exclude_defaults=True, mode="json") == {
        "track": {
            "palace": 24,
            "rainbow_cloud": 8,
            "cobra_spaces": [5, 12],
            "shortcuts": [{"start": 3, "end": 7}],
        },
        "cobras": [{"kind": "move_back", "amount": 3}, {"kind": "one_hand", "hand": "left"}],
    }


def test_a_round_is_entered_by_hand_with_the_shadow_riders_card(new_page, shot):
    page = new_page(360, 720)
    start(page, ["Maximiliane", "Maximiliane"], "magicfold's printed stand-in")
    expect(page.get_by_text("This board is magicfold's stand-in")).to_be_visible()
    press(page, "Enter the round by hand")
    shot(page, "box-by-hand", full_page=False)
    press(page, "Maximiliane 2 took token 1")
    moved(page, "2 clouds")
    moved(page, "Nobody else has a card")
    expect(page.locator(".race-panel")).to_contain_text("the card left at token 2")
    shot(page, "box-rider", full_page=False)
    moved(page, "1 cloud")
    moved(page, "Match")
    moved(page, "Push Maximiliane 1")
    expect_spaces(page, 0, 2, 2)


def test_another_card_than_the_claimed_one_is_said_before_any_verdict(app, page, shot, played):
    """The phone deals the generated deck here, so the photo's card is not the claimed one."""
    save_deck(app.state.log, played.deck, "Box", use=True)
    page.goto("/#/race")
    page.get_by_role("combobox", name="Deck").select_option(value="")
    press(page, "Start the race")
    for name in ("Reveal the cards", "Red claims card 2", "Time is up"):
        moved(page, name)
    page.get_by_label("Photo", exact=True).set_input_files(upload(played.fold))
    expect(page.get_by_text(f"The card in the photo is {played.card}")).to_be_visible()
    expect(page.locator(".verdict-word")).to_have_count(0)
    shot(page, "race-other-card")
    press(page, "It is Red's fold")
    accept = page.get_by_role("button", name=re.compile("^Accept the"))
    expect(accept).to_be_in_viewport(ratio=1)
    shot(page, "race-accept")
    moved(page, re.compile("^Accept the"))
    press(page, "The log, and more")
    expect(page.get_by_role("dialog")).to_contain_text("Red shows")
