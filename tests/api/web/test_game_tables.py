"""The lobby, the three games' tables, the Fairy Tale scorer and the Voodoo odds, in a browser."""

import csv
import random
import re
from types import SimpleNamespace

import httpx
import pytest

from magicfold.games import match
from tests.api.signing_in import SIGNED_IN

expect = pytest.importorskip("playwright.sync_api").expect

HOSTILE = "<script>김민준"


@pytest.fixture(autouse=True)
def _same_luck(monkeypatch):
    monkeypatch.setattr(match, "secrets", SimpleNamespace(randbelow=lambda _: 7))


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def move(page, control):
    """Tap something that makes a move, and wait for the table to be drawn anew."""
    table = page.locator(".game-table").element_handle()
    control.first.click()
    table.wait_for_element_state("hidden")


def set_up(page, game, sitters, mode=None):
    page.goto(f"/#/games/new/{game}")
    if mode:
        page.get_by_role("radio", name=mode).check()
    page.get_by_role("spinbutton", name="Players").fill(str(len(sitters)))
    page.get_by_label("Name in seat 1").fill(HOSTILE)
    for seat, sitter in enumerate(sitters, 1):
        page.get_by_label(f"Who plays seat {seat}").select_option(sitter)
    page.get_by_text("More options").click()
    if game != "fairy-tale":
        page.get_by_label("Who starts").select_option("0")


def start(page, *plan):
    set_up(page, *plan)
    tap(page, "Start the game")
    expect(page.locator(".game-table")).to_be_visible()


def play_a_card(page):
    page.locator("button.tale-card").first.click()
    move(page, page.locator(".dock button.primary"))


def test_a_match_is_set_up_played_undone_and_resumed(page, shot):
    page.goto("/#/games")
    expect(page.get_by_role("link", name="Play Magic Fold")).to_have_attribute("href", "#/race")
    shot(page, "games-lobby")
    set_up(page, "fairy-tale", ["here", "search"], "Expert")
    shot(page, "games-setup")
    tap(page, "Start the game")
    expect(page.locator("button.tale-card")).to_have_count(5)
    play_a_card(page)
    expect(page.locator("button.tale-card")).to_have_count(4)
    tap(page, "Undo")
    expect(page.locator("button.tale-card")).to_have_count(5)
    tap(page, "Hint")
    expect(page.get_by_role("dialog")).to_contain_text("Pick ")
    shot(page, "games-hint", full_page=False)
    tap(page, "Do that")
    expect(page.locator("button.tale-card")).to_have_count(4)
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Fairy Tale: your move").click()
    expect(page.locator(".game-player").first).to_contain_text(HOSTILE)


def test_hot_seat_hides_a_hand_until_its_owner_takes_the_device(page, shot):
    start(page, "fairy-tale", ["here", "here"])
    for name in (HOSTILE, "Player 2"):
        expect(page.locator(".dock")).to_contain_text(re.compile(f"Pass the device.*{name}"))
        expect(page.locator(".tale-card")).to_have_count(0)
        shot(page, "games-hand-over")
        tap(page, "Show my cards")
        expect(page.locator(".tale-card")).to_have_count(5)
        play_a_card(page)


def test_a_seat_link_plays_one_seat_from_another_phone(page, new_page, shot):
    start(page, "fantastic-beasts", ["here", "link"])
    link = page.get_by_label("Link for Player 2").input_value()
    shot(page, "games-invites")
    tap(page, "Close")
    guest = new_page(signed_in=False)
    guest.goto(link)
    expect(guest.locator(".dock")).to_contain_text("Waiting for")
    assert link.rsplit("/", 1)[1] not in guest.url
    tap(page, "Roll the die")
    move(page, page.locator("button.city-square"))
    tap(guest, "Roll the die")
    expect(page.locator(".game-news")).to_contain_text("Player 2 rolls")
    expect(guest.locator("button.city-square").first).to_be_visible()
    expect(guest.get_by_role("button", name="Undo")).to_be_disabled()
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    tap(page, "Undo")
    expect(
        guest.get_by_text("The host asks to take back the last move of Player 2")
    ).to_be_visible()
    shot(guest, "games-plea")
    tap(guest, "Agree")
    expect(guest.get_by_role("button", name="Roll the die")).to_be_visible()


def test_a_voodoo_turn_with_odds_a_cast_and_a_reported_lapse(page, shot):
    start(page, "voodoo", ["here", "here", "smart"])
    tap(page, "Show my cards")
    tap(page, "Roll the dice")
    expect(page.locator("button.voodoo-die")).to_have_count(5)
    expect(page.locator(".voodoo-odds-line")).to_contain_text("already pay for a curse")
    page.locator("button.voodoo-die").first.click()
    shot(page, "voodoo-rolling")
    tap(page, "Reroll 3 dice")
    expect(page.locator("button.voodoo-die")).to_have_count(4)
    tap(page, "Undo")
    expect(page.locator("button.voodoo-die")).to_have_count(5)
    tap(page, "Stop rolling")
    tap(page, re.compile("^Cast "))
    page.get_by_role("dialog").get_by_role("button", name="Player 2").click()
    expect(page.locator(".game-player").nth(1)).to_contain_text("Target Card")
    tap(page, re.compile("^Own up"))
    expect(page.get_by_role("button", name="Report")).to_be_visible()
    shot(page, "voodoo-lapse")
    tap(page, "Report")
    expect(page.locator(".voodoo-score").first).to_have_text("2")


def test_the_cooperative_game_spends_actions_on_the_board(page, shot):
    start(page, "fantastic-beasts", ["here", "smart", "smart"], "Certified")
    before = int(re.search(r"(\d) actions left", page.locator(".dock").inner_text())[1])
    tap(page, re.compile("^1 Ferry Landing"))
    expect(page.locator(".dock")).to_contain_text(f"{before - 1} actions left")
    expect(page.locator(".city-square.here")).to_contain_text("Ferry Landing")
    for _ in range(3):
        move(page, page.get_by_role("button", name="End turn"))
    expect(page.locator(".game-news")).to_contain_text("Round 3 ends.")
    shot(page, "beasts-team")


def sit_down_at(page, server, wanted, after=0, **request):
    """Play seat 0 at random over HTTP until a kind of move is offered, and open its link."""
    rng = random.Random(0)
    with httpx.Client(
        base_url=server.url, headers=SIGNED_IN, timeout=60, trust_env=False
    ) as client:
        made = client.post("/v1/matches", json=request).json()
        path, token = f"/v1/matches/{made['id']}", made["seats"][0]["token"]
        client.headers["X-Seat-Token"] = token
        table = client.get(path).json()
        while table["step"] < after or all(one["move"]["type"] != wanted for one in table["moves"]):
            offer = rng.choice(table["moves"])
            table = client.post(f"{path}/moves", json={"move": offer["move"]}).json()
    page.goto(f"/#/games/match/{made['id']}/{token}")


def test_fairy_tale_ends_with_every_score_explained(page, server, shot):
    seats = [{}, *[{"bot": "random"}] * 3]
    sit_down_at(page, server, "play", 27, game="fairy-tale", mode="partnership", seats=seats)
    expect(page.get_by_text("Round 4 of 4")).to_be_visible()
    shot(page, "tale-table")
    while not page.locator(".game-result").count():
        play_a_card(page)
    expect(page.locator(".game-player").first.locator(".tale-small")).to_have_count(12)
    mine = page.locator(".tale-final[open]")
    total = sum(map(int, mine.locator("td.num").all_inner_texts()))
    expect(mine.locator("summary")).to_contain_text(f"{total} points")
    teams = page.locator(".game-result p")
    for team in ("Player 1 and Bot 3", "Bot 2 and Bot 4"):
        expect(teams.filter(has_text=team)).to_contain_text(re.compile(r": -?\d+ points?"))
    shot(page, "tale-end")


def test_partners_swap_cards_in_garfields_game(page, server, shot):
    seats = [{}, *[{"bot": "random"}] * 3]
    sit_down_at(page, server, "swap", game="fairy-tale", mode="garfield", seats=seats)
    for player in (0, 1):
        page.locator(".game-player").nth(player).locator(".tale-small").first.click()
    shot(page, "tale-swap")
    tap(page, "Swap them")
    expect(page.locator(".game-news")).to_contain_text("Player 1 swaps")


def test_an_apprentice_chooses_tokens_for_a_capture(page, server, shot):
    seats = [{}, {"bot": "random"}]
    sit_down_at(page, server, "pay", game="fantastic-beasts", mode="apprentice", seats=seats)
    expect(page.locator(".dock")).to_contain_text(re.compile("costs .*You have"))
    shot(page, "beasts-found")
    tap(page, "Choose tokens")
    page.locator(".game-choices button").first.click()
    expect(page.locator(".dock")).to_contain_text("still to pay")
    tap(page, "Pay the rest")
    expect(page.locator(".game-player").first).to_contain_text("1/2")
    expect(page.locator(".dock")).to_contain_text("You captured the")
    move(page, page.get_by_role("button", name="End turn"))
    expect(page.locator(".dock")).not_to_contain_text("You captured the")


def test_a_double_tap_on_end_turn_ends_one_turn(page):
    start(page, "fantastic-beasts", ["here", "here", "here"], "Certified")
    end_turn = page.get_by_role("button", name="End turn")
    end_turn.click(trial=True)
    box = end_turn.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    taps = []
    page.on("request", lambda request: request.url.endswith("/moves") and taps.append(request))
    # The second tap falls in the very moment in which the next turn's button appears.
    page.evaluate(
        """([x, y]) => new MutationObserver((_, watch) => {
          watch.disconnect();
          [...document.querySelectorAll(".dock button")].at(-1).dispatchEvent(
            new MouseEvent("click", {bubbles: true, detail: 1, clientX: x, clientY: y}));
        }).observe(document.querySelector("#screen > div"), {childList: true})""",
        spot,
    )
    page.mouse.click(*spot)
    expect(page.locator(".dock")).to_contain_text("Player 3")  # Play passes to the right.
    end_turn.click(trial=True)
    assert len(taps) == 1


def test_a_curse_stays_in_view_and_a_denied_lapse_goes_to_the_vote(page, shot):
    start(page, "voodoo", ["here", "here", "here"])
    for name in ("Show my cards", "Roll the dice", "Stop rolling"):
        tap(page, name)
    cast = page.get_by_role("button", name=re.compile("^Cast ")).first
    expect(cast).to_be_visible()
    assert is_clear_of_the_dock(page, cast)
    cast.click()
    page.get_by_role("dialog").get_by_role("button", name="Player 2").click()
    expect(page.locator(".dock")).to_contain_text("Player 2 is cursed with")
    tap(page, re.compile("^Caught them"))
    expect(page.locator(".dock")).to_contain_text("says that Player 2 forgot")
    expect(page.get_by_text("Your hand")).to_have_count(0)
    shot(page, "voodoo-dispute", full_page=False)
    tap(page, "I kept it")
    tap(page, "They forgot")
    expect(page.locator(".voodoo-score").first).to_have_text("2")
    expect(page.locator(".dock")).to_contain_text("Pass the device")


def is_clear_of_the_dock(page, element):
    box, dock = element.bounding_box(), page.locator(".dock").bounding_box()
    return box["y"] >= page.locator("#bar").bounding_box()["height"] and (
        box["y"] + box["height"] <= dock["y"]
    )


def test_the_whole_board_shows_on_a_small_phone_and_the_rules_are_a_tap_away(new_page, shot):
    page = new_page(360, 640)
    start(page, "fantastic-beasts", ["here", "smart"], "Certified")
    assert is_clear_of_the_dock(page, page.locator(".city-board"))
    expect(page.locator(".dock")).to_contain_text("You have")
    shot(page, "beasts-small", full_page=False)
    tap(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("Capture every beast together")
    shot(page, "beasts-rules")


def test_a_saved_file_opens_and_the_match_has_a_date(page, new_page, shot):
    start(page, "fairy-tale", ["here", "random"])
    play_a_card(page)
    with page.expect_download() as saving:
        tap(page, "Save")
    other = new_page()
    other.goto("/#/games")
    other.get_by_label("Open a saved match").set_input_files(saving.value.path())
    expect(other.locator("button.tale-card")).to_have_count(4)
    other.go_back()
    expect(other.locator("time")).to_contain_text(re.compile(r"20\d\d"))
    shot(other, "games-saved")


def test_a_table_catches_up_when_the_answer_to_a_move_is_lost(page):
    start(page, "fairy-tale", ["here", "random"])
    page.route("**/moves", lambda route: (route.fetch(), route.abort()))
    page.route(re.compile(r"/v1/matches/\w+\?"), lambda route: route.abort())
    play_a_card(page)
    expect(page.locator(".dock")).to_contain_text("This may be out of date")
    page.unroute_all()
    expect(page.locator("button.tale-card")).to_have_count(4)
    expect(page.locator(".dock")).not_to_contain_text("out of date")


def test_a_set_up_outlasts_a_reload(page):
    set_up(page, "voodoo", ["here", "link", "random", "here"])
    page.reload()
    expect(page.get_by_label("Name in seat 1")).to_have_value(HOSTILE)
    expect(page.get_by_label("Who plays seat 4")).to_be_visible()
    assert page.get_by_label("Who plays seat 2").locator(":checked").inner_text() == "Own phone"


def test_the_scorer_takes_the_owners_cards_and_keeps_no_old_total(page, shot):
    page.goto("/#/games/score")
    page.get_by_role("radio", name="Shadow").check()
    tap(page, "Add Demon")
    expect(page.locator(".dock")).to_contain_text("stand-in values for 1 card")
    page.route("**/score", lambda route: route.abort())
    tap(page, "Add Demon")
    expect(page.locator(".tale-total")).to_have_text("No total")
    shot(page, "tale-scorer-failed", full_page=False)
    page.unroute_all()
    page.get_by_text("Use my own cards").click()
    with page.expect_download() as saving:
        tap(page, "Get our spreadsheet")
    rows = csv.reader(saving.value.path().read_text(encoding="utf-8-sig").splitlines())
    mine = "\n".join(";".join(row[:-1]) for row in rows)  # All but the marks of stand-ins.
    for text, outcome in (("cards = 1", "mine.csv was not loaded"), (mine, "are from mine.csv")):
        file = {"name": "mine.csv", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("Open my card file").set_input_files(file)
        expect(page.get_by_text(outcome)).to_be_visible()
    expect(page.locator(".dock")).to_contain_text(re.compile(r"\d points?from 2 open cards"))
    expect(page.locator(".dock")).not_to_contain_text("stand-in")


def test_the_scorer_explains_a_total(page, shot):
    page.goto("/#/games/score")
    for count in range(1, 5):
        tap(page, "Add Homesteaders")
        expect(page.locator(".tale-total")).to_contain_text(f"{count * count} point")
    tap(page, "Add Holy Empire Tale 1")
    page.get_by_role("switch", name="Nobody has more Holy Empire").check()
    expect(page.locator(".tale-total")).to_have_text("22 points")
    for name in ("Add a player", "Add Castle", "Add a player", "Name"):
        expect(page.locator("button.chip", has_text="…")).to_have_count(0)
        tap(page, name)
    page.get_by_role("textbox", name="Name").fill("Zoé")
    tap(page, "Save")
    expect(page.locator("button.chip")).to_have_text(["Player 1: 22", "Player 2: 6", "Zoé: 0"])
    tap(page, "Player 2: 6")
    tap(page, "Remove")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    page.reload()
    expect(page.locator("button.chip")).to_have_text(["Player 1: 16", "Zoé: 0"])
    shot(page, "tale-scorer", full_page=False)
    tap(page, "Card by card")
    expect(page.get_by_role("row").filter(has_text="4 × Homesteaders")).to_contain_text("16")


def test_the_odds_page_ranks_the_rerolls(page, shot):
    page.goto("/#/games/odds")
    tap(page, "Add a curse")
    shot(page, "voodoo-add-curse")
    tap(page, "Happynum")
    for face in ("pumpkin", "pumpkin", "ghost", "ghost", "crow"):
        page.get_by_role("button", name=face, exact=True).click()
    expect(page.locator("tbody tr")).to_have_count(14)
    expect(page.locator("tbody tr").first).to_contain_text("91/216")
    shot(page, "voodoo-odds")
