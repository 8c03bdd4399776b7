"""Running a race at the table, in a real browser whose clock the tests move on."""

import json
import re

import pytest

from magicfold.box.own_carpet import own_carpet
from magicfold.games.magic_fold.game import GAME
from tests.api.web.steps import press

expect = pytest.importorskip("playwright.sync_api").expect


def moved(page, name):
    """Press a button that makes a move, and wait until the page shows what came of it."""
    old = page.locator(".racers").element_handle()
    press(page, name)
    old.wait_for_element_state("hidden")


def start(page, names, *, bots=0, rules=()):
    page.goto("/#/race")
    for _ in names[2:]:
        press(page, "Add a player")
    if len(names) == 1:
        press(page, "Remove player 2")
    for _ in range(bots):
        press(page, "Add a bot")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    for rule in rules:
        page.get_by_role("switch", name=rule).check()


def racer(page, name):
    return page.locator(".racers li", has_text=name)


def test_a_round_is_claimed_timed_checked_in_token_order_and_undone(page, shot):
    page.clock.install()
    start(page, ["Ada", "<b>김민준</b>", "=1+1", "Dev"])
    shot(page, "race-setup")
    press(page, "Start the race")
    expect(page.get_by_role("button", name="Reveal the cards")).to_be_in_viewport()
    shot(page, "race-ready")
    moved(page, "Reveal the cards")
    expect(page.get_by_role("timer")).to_have_count(0)
    shot(page, "race-fold")

    moved(page, "Ada claims card 3")
    moved(page, "<b>김민준</b> claims card 1")
    moved(page, "=1+1 claims card 4")
    page.reload()
    assert 0 < int(page.get_by_role("timer").inner_text()) <= 30
    shot(page, "race-timer")
    page.clock.fast_forward(31_000)

    expect(page.get_by_role("heading", name="Check <b>김민준</b>")).to_be_visible()
    shot(page, "race-check")
    moved(page, "Match")
    shot(page, "race-push")
    moved(page, "Push Dev")
    expect(page.get_by_role("heading", name="Check Ada")).to_be_visible()
    moved(page, "Miss")
    expect(racer(page, "Ada").get_by_role("img", name="2 Djinn")).to_be_visible()
    moved(page, "Undo")
    expect(racer(page, "Ada").get_by_role("img", name="1 Djinn")).to_be_visible()
    moved(page, "Match")
    moved(page, "Miss")

    expect(page.get_by_text("Round 2")).to_be_visible()
    expect(page.locator(".recap")).to_contain_text("Dev has no card.")
    expect(racer(page, "Ada")).not_to_contain_text("on space 0")
    expect(racer(page, "=1+1")).to_contain_text("on space 0")
    shot(page, "race-round-2")


def test_the_page_asks_before_djinn_are_spent_and_a_verdict_can_be_overruled(page, shot):
    start(page, ["Ada", "Bo"])
    press(page, "Start the race")
    offers = []
    while not offers:
        with page.expect_response("**/moves") as answer:
            moved(page, "Reveal the cards")
        offers = [
            offer for offer in answer.value.json()["view"]["offers"][1:] if offer["most_djinn"]
        ]
        if not offers:
            press(page, "Deal again")
            page.get_by_role("dialog").get_by_role("button", name="Deal again").click()
    moved(page, f"Ada claims card {offers[0]['token']}")
    moved(page, "Time is up")
    moved(page, "With Djinn")
    expect(page.get_by_role("heading", name="Ada, spend 1 Djinn?")).to_be_visible()
    expect(racer(page, "Ada").get_by_role("img", name="1 Djinn")).to_be_visible()
    shot(page, "race-djinn")
    moved(page, "Undo")

    press(page, "Live or tap")
    press(page, "Tap what shows")
    page.get_by_role("group", name="Icons").get_by_role("button", name="red camel").click()
    press(page, "That is what shows")
    expect(page.locator(".verdict-word")).to_have_text("No match")
    shot(page, "race-verdict")
    press(page, "Overrule")
    page.get_by_label("The reason").fill("A thumb hid the rest")
    page.keyboard.press("Enter")
    expect(page.locator(".recap")).to_contain_text("Ada matches.")
    press(page, "The log, and more")
    expect(page.get_by_role("dialog")).to_contain_text("Overruled. A thumb hid the rest")


def test_a_race_against_a_bot_is_played_to_its_winner(new_page, shot):
    page = new_page(1200, 800)
    page.clock.install()
    start(page, ["Ada"], bots=1, rules=["Short race"])
    press(page, "Start the race")
    moved(page, "Reveal the cards")
    page.clock.fast_forward(45_000)
    expect(page.locator(".recap, .holder").first).to_contain_text("Blue bot")
    shot(page, "race-wide")

    table = page.locator(".race")
    for _ in range(120):
        phase = table.get_attribute("data-phase")
        if phase == "over":
            break
        name = {"ready": "Reveal", "fold": "claims card", "check": "^Match$", "push": "^Push "}[
            phase
        ]
        expect(page.locator("[data-settling]")).to_have_count(0)
        old = page.locator(".racers").element_handle()
        # Pressed in the page, so that a bot's claim cannot redraw the button under the pointer.
        page.get_by_role("button", name=re.compile(name)).evaluate_all(
            "all => all.findLast((one) => !one.disabled)?.click()"
        )
        old.wait_for_element_state("hidden")
    expect(page.locator(".winner")).to_contain_text("win")
    expect(page.locator(".placings li")).to_have_count(3)
    expect(page.locator(".placings li").first).to_contain_text("1st")
    shot(page, "race-over")
    page.get_by_role("link", name="Race again").click()
    expect(page.locator(".race-link")).to_contain_text("win")


def test_meeples_move_while_the_page_tells_what_happens(new_page):
    page = new_page(reduced_motion="no-preference")
    start(page, ["Ada", "Bo"])
    press(page, "Start the race")
    moved(page, "Reveal the cards")
    page.evaluate(
        """() => new MutationObserver(() => {
            (window.told ??= []).push(document.querySelector(".telling")?.textContent ?? "");
        }).observe(document.querySelector(".race-panel"), { childList: true })"""
    )
    rider = page.locator(".runner").last
    before = rider.get_attribute("style")
    moved(page, "Ada claims card 2")
    moved(page, "Bo claims card 3")
    expect(page.get_by_role("heading", name="Check Ada")).to_be_visible()
    assert any("Shadow Rider flies" in line for line in page.evaluate("told"))
    assert rider.get_attribute("style") != before


def begin(page, names, **more):
    start(page, names, **more)
    press(page, "Start the race")
    moved(page, "Reveal the cards")


def seconds_left(page):
    return int(page.get_by_role("timer").inner_text())


def test_claim_buttons_keep_their_places_and_tell_names_apart(page, shot):
    begin(page, ["Christopher", "Christina", "Bo", "Cy"])
    buttons = page.locator(".claim-button")

    def places():
        return buttons.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")

    labels = buttons.locator("span").all_inner_texts()[:4]
    assert len(set(labels)) == 4
    assert buttons.locator("span").evaluate_all(
        "all => all.every(s => s.scrollWidth <= s.clientWidth)"
    )
    before = places()
    moved(page, "Christopher claims card 1")
    moved(page, "Bo claims card 4")
    assert places() == before
    shot(page, "race-claims")


def test_the_sand_runs_on_through_an_undo_and_late_claims_can_be_mended(page, shot):
    page.clock.install()
    begin(page, ["Ada", "Bo", "Cy"])
    moved(page, "Ada claims card 2")
    moved(page, "Bo claims card 3")
    page.clock.fast_forward(15_000)
    moved(page, "Undo")
    assert seconds_left(page) <= 15
    press(page, "The log, and more")
    expect(page.get_by_role("dialog")).to_contain_text("Undo: Bo's move is taken back.")
    press(page, "Close")

    page.clock.fast_forward(16_000)
    expect(page.get_by_role("heading", name="Check Ada")).to_be_visible()
    moved(page, "Undo")
    expect(page.get_by_role("heading", name="The sand has run out")).to_be_visible()
    shot(page, "race-overtime")
    moved(page, "Cy claims card 3")
    moved(page, "Go on")
    moved(page, "Miss")
    expect(page.get_by_role("heading", name="Check Cy")).to_be_visible()


def test_a_race_catches_up_after_an_answer_is_lost(page, shot):
    page.clock.install()
    begin(page, ["Ada", "Bo"])

    def lose_the_answer(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    page.route("**/v1/matches/**", lose_the_answer)
    press(page, "Ada claims card 2")
    expect(page.locator(".race-panel")).to_contain_text("does not answer")
    expect(page.locator(".claim-button")).to_have_count(0)
    shot(page, "race-lost")
    page.unroute("**/v1/matches/**")
    page.clock.fast_forward(3000)
    expect(page.locator(".holder")).to_have_text(re.compile("Ada"))


def test_a_championship_stops_between_races_and_the_shadow_rider_can_win_it(page, shot):
    page.goto("/#/race")
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("A miss, or no card at all, earns a Djinn.")
    shot(page, "race-rules")
    short_track = GAME.own_components.model_dump(mode="json", exclude={"cards", "layout"})
    short_track["track"] = {"palace": 5, "rainbow_cloud": 4}
    request = {
        "game": "magic-fold",
        "seats": [{"name": "Ada"}, {"name": "Bo"}],
        "options": {"table": True, "championship": True, "rainbow_start": True},
        "components": json.dumps(short_track),
    }
    created = page.request.post("/v1/matches", data=request).json() | {"carpet": own_carpet().name}
    adopt = "async match => (await import('/static/race/saved.js')).adoptRace(match)"
    page.goto("/" + page.evaluate(adopt, created))
    for race in (1, 2, 3):
        for name in ("Reveal the cards", "Ada claims card 2", "Bo claims card 3", "Miss", "Miss"):
            moved(page, name)
        if race < 3:
            expect(page.locator(".winner")).to_have_text(f"Shadow Rider wins race {race} of 3.")
            expect(page.locator(".placings li").first).to_contain_text(f"{5 * race} points")
            shot(page, "race-between")
            moved(page, f"Start race {race + 1}")
    expect(page.locator(".winner")).to_contain_text("Shadow Rider takes the Championship with 15")
    expect(page.locator(".placings .place")).to_have_text(["1st", "2nd", "2nd"])
    shot(page, "race-rider-wins")
