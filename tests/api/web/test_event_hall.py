"""A fair event in a real browser: divisions, the deal, appeals, the time trial and seasons."""

import base64
import re

import pytest

from tests.api.web.hall import CUP, enter, in_sheet, join, seated, tables, tap
from tests.api.web.steps import press

expect = pytest.importorskip("playwright.sync_api").expect

# A camera that shows a blank wall, and then whatever picture `showFold` is given.
FAKE_CAMERA = """
const canvas = Object.assign(document.createElement("canvas"), { width: 800, height: 600 });
let fold = null;
window.showFold = (src) => (fold = Object.assign(new Image(), { src }));
setInterval(() => {
  const pen = canvas.getContext("2d");
  pen.fillRect(0, 0, 800, 600);
  if (fold?.complete) pen.drawImage(fold, 0, 0);
}, 100);
navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
"""


def test_23_players_in_two_divisions_from_a_time_trial_to_a_season(new_page, laptop, shot):
    organizer, judge, wall = new_page(), new_page(), new_page(1280, 720)
    rows = [f"Player {n};{'Juniors' if n <= 11 else 'Open'}" for n in range(1, 24)]
    organizer.goto("/#/event?new")
    organizer.get_by_label("Name of the event").fill("Cup")
    organizer.get_by_label("Players", exact=True).fill("\n".join(["Name;Division", *rows]))
    press(organizer, "Make the event")
    expect(organizer.get_by_text("Ready to begin")).to_be_visible()
    shot(organizer, "hall-registration", full_page=False)
    press(organizer, "Use balanced points")

    # The time trial seeds round 1.
    press(organizer, "Time trial", "link")
    organizer.get_by_role("spinbutton", name="Cards for each player").fill("1")
    shot(organizer, "hall-trial-opening")
    press(organizer, "Open the time trial")
    expect(organizer.get_by_text("Whom do you time?")).to_be_visible()
    join(judge, laptop)
    judge.get_by_role("link", name="Time trial").click()
    press(judge, "Player 7", "link")
    judge.get_by_label("The camera stops the clock").uncheck()
    press(judge, "Show the card and start")
    expect(judge.locator(".spell-card")).to_be_visible()
    shot(judge, "hall-timing")
    press(judge, "Match, by eye")
    for player, seconds in ((3, 100), (9, 110), (15, 20)):
        laptop.post(f"{CUP}/trial/times", data={"player": player, "card": 1, "seconds": seconds})
    fastest = ["Player 7", "Player 3", "Player 9", "Player 15"]
    expect(organizer.locator(".leaderboard .player-name")).to_have_text(fastest)
    shot(organizer, "hall-leaderboard")
    wall.goto("/#/event/cup/projector")
    expect(wall.get_by_text(re.compile("^Time trial · "))).to_be_visible()
    shot(wall, "hall-wall-trial")

    organizer.goto("/#/event/cup")
    press(organizer, "Same deal", "link")
    press(organizer, "Share the deal")
    expect(organizer.get_by_text("From round 1 on, each round is dealt from")).to_be_visible()
    organizer.goto("/#/event/cup")
    press(organizer, "Seat round 1")
    expect(organizer.locator(".table-card .division")).to_have_text(["Juniors"] * 3 + ["Open"] * 3)
    shot(organizer, "hall-round")
    first, second, *_ = before = tables(laptop)
    assert [len({7, 3, 9} & set(table["players"])) for table in before[:3]] == [1, 1, 1]

    one, other = first["players"][1], second["players"][1]
    organizer.goto("/#/event/cup/table/1/1")
    press(organizer, "Move or swap")
    in_sheet(organizer, f"Player {one}")
    expect(organizer.get_by_text("Free seat at table 3")).to_be_visible()
    shot(organizer, "hall-swap")
    in_sheet(organizer, f"Player {other}")
    expect(organizer.locator(".place-tap").nth(1)).to_contain_text(f"Player {other}")

    # The hall and a table's phone see the same first hand.
    judge.goto("/#/event/cup/table/1/2")
    expect(judge.get_by_text("once the organizer starts the deal")).to_be_visible()
    organizer.goto("/#/event/cup")
    press(organizer, "Start the deal")
    press(organizer, "Show hand 1")
    expect(wall.locator(".wall-hand .spell-card")).to_have_count(4)
    shot(wall, "hall-wall-hand")
    press(judge, "No box? Race on this phone")
    judge.wait_for_url(re.compile("#/race/"))
    assert tables(laptop)[1]["match"] in judge.url
    press(organizer, "Deal", "link")
    expect(organizer.locator(".spell-card")).to_have_count(4)
    shot(organizer, "hall-deal")

    # An appeal holds table 1 until the organizer upholds it.
    fold = {"verdict": "no_match", "table": 1, "player": other}
    ruling = laptop.post(f"{CUP}/rulings", data=fold).json()["id"]
    judge.goto(f"/#/event/cup/ruling/{ruling}")
    press(judge, "Appeal")
    in_sheet(judge, f"Player {other}")
    judge.get_by_label("What is wrong").fill("The moon was blue")
    press(judge, "Hold the table's result")
    expect(judge.get_by_text("waits for the organizer")).to_be_visible()
    judge.goto("/#/event/cup/table/1/1")
    tap(judge, 1, 0, 2)
    shot(judge, "hall-table")
    press(judge, "Send the result")
    for table in tables(laptop)[1:]:
        enter(laptop, table)
    organizer.goto("/#/event/cup/standings")
    expect(organizer.get_by_text("5 of 6 tables done")).to_be_visible()
    expect(organizer.get_by_role("button", name="Seat round 2")).to_have_count(0)
    press(organizer, "Round 1, table 1 is under appeal", "link")
    with organizer.expect_download() as download:
        press(organizer, "Print")
    assert download.value.suggested_filename.endswith(".pdf")
    shot(organizer, "hall-appeal")
    press(organizer, "Decide")
    in_sheet(organizer, "Uphold")
    press(organizer, "Penalty")
    in_sheet(organizer, f"Player {first['players'][0]}")
    organizer.get_by_label("Points", exact=True).check()
    organizer.get_by_label("Reason").fill("Peeked")
    shot(organizer, "hall-penalty")
    press(organizer, "Log it")
    expect(organizer.get_by_text("Logged for")).to_be_visible()
    assert laptop.get(f"{CUP}/rulings/{ruling}").json()["words"][-1]["verdict"] == "match"

    organizer.goto("/#/event/cup/standings")
    expect(organizer.locator(".standings")).to_have_count(2)
    expect(organizer.get_by_text("1 point off")).to_be_visible()
    shot(organizer, "hall-standings")
    press(organizer, "End the event")
    in_sheet(organizer, "End it")
    expect(organizer.locator(".event-division")).to_have_text(["Juniors", "Open"])
    shot(organizer, "hall-winners", full_page=False)
    press(organizer, "More", "link")
    shot(organizer, "hall-more")
    press(organizer, "Add to a season")
    organizer.get_by_label("Name of the season").fill("League")
    press(organizer, "Make the season")
    expect(organizer.locator(".leaderboard > li")).to_have_count(23)
    expect(organizer.locator(".leaderboard").last.get_by_text("Champion").first).to_be_visible()
    shot(organizer, "hall-season")
    season = laptop.get("/seasons/league").json()["standings"]
    assert sum(line["points"] for line in season) == 23 * 4 - 1


def test_the_camera_stops_the_clock_on_a_match(page, laptop, fold_photo, shot):
    laptop.post("/events", json={"name": "Cup", "players": ["Ana", "Bo"]})
    laptop.post(f"{CUP}/trial", json={"cards": [fold_photo.card], "limit_seconds": 600})
    page.add_init_script(FAKE_CAMERA)
    page.goto("/#/event/cup/timing/1")
    press(page, "Show the card and start")
    expect(page.locator(".stopwatch")).not_to_have_text(re.compile(r"0:00\.\d"))
    shot(page, "hall-camera")
    assert laptop.get(CUP).json()["trial"]["leaderboard"] == []
    page.evaluate(
        "showFold", "data:image/jpeg;base64," + base64.b64encode(fold_photo.jpeg).decode()
    )
    expect(page.locator(".leaderboard .player-name")).to_have_text(["Ana"])
    ((attempt,),) = (line["attempts"] for line in laptop.get(CUP).json()["trial"]["leaderboard"])
    assert attempt["photo"]
    assert attempt["milliseconds"] >= 1000


def test_a_chosen_place_stays_and_one_who_left_gets_none(page, laptop):
    _, second = seated(laptop, 8)
    page.goto("/#/event/cup/table/1/1")
    page.get_by_label("Tie or absence for seat 1").click()
    press(page, "4th")
    tap(page, 1, 2)
    press(page, "Send the result")
    page.locator(".table-card", has_text="Table 2").click()
    tap(page, 0)
    laptop.post(f"{CUP}/attendance", json={"players": second["players"][1:2], "playing": False})
    expect(page.locator(".place-tap").nth(1)).to_contain_text("Left")
    tap(page, 3)
    press(page, "Send the result")
    expect(page.get_by_text("2 of 2 tables done")).to_be_visible()
    assert [table["places"] for table in tables(laptop)] == [[4, 1, 2, 3], [1, None, 3, 2]]


def test_a_correction_replaces_a_result_whose_answer_was_lost(page, laptop):
    seated(laptop, 2)
    page.goto("/#/event/cup/table/1/1")
    tap(page, 0)
    page.route("**/v1/**", lambda route: route.abort())
    page.route("**/results", lambda route: (route.fetch(), route.abort()))
    press(page, "Send the result")
    expect(page.get_by_text("Kept on this phone until")).to_be_visible()
    page.locator(".table-card").click()
    press(page, "Correct it")
    tap(page, 1)
    press(page, "Send the result")
    expect(page.get_by_text("2 entries are kept")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".table-card")).to_contain_text("Done")
    (table,) = tables(laptop)
    assert [report["places"] for report in table["reports"]] == [[2, 1]]


def test_the_phone_says_that_it_kept_an_entry_only_once_it_has(page, laptop):
    seated(laptop, 5)
    page.add_init_script(
        """delete AbortSignal.timeout;
        const open = indexedDB.open.bind(indexedDB);
        indexedDB.open = (...given) => {
          if (window.refusing) throw new DOMException("No room");
          return (window.opening = open(...given));
        };"""
    )
    page.goto("/#/event/cup/table/1/2")
    tap(page, 0)
    page.route("**/v1/**", lambda route: route.abort())
    page.evaluate("opening.result.close()")  # As Safari does in a background tab.
    press(page, "Send the result")
    expect(page.get_by_text("Kept on this phone until")).to_be_visible()
    page.evaluate("opening.result.close(); window.refusing = true")
    page.locator(".table-card", has_text="Table 1").click()
    tap(page, 0, 1)
    press(page, "Send the result")
    expect(page.get_by_text("Not sent, and this phone cannot store it")).to_be_visible()
    page.unroute_all()
    expect(page.get_by_text("2 of 2 tables done")).to_be_visible()


def test_an_organizers_hurried_taps_and_stale_form_change_nothing_else(page, laptop):
    page.goto("/#/event?new")
    page.get_by_label("Name of the event").fill("Cup")
    page.get_by_label("Players", exact=True).fill("Ana\nBo\nCy")
    press(page, "Enroll your own", "link")
    expect(page.get_by_label("Name of the event")).to_have_count(0)
    page.go_back()
    press(page, "Make the event")
    drop = page.get_by_role("button", name="Drop Bo")
    drop.hover()
    box = drop.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.get_by_role("button", name="Bring back Bo")).to_be_attached()
    page.goto("/#/event/cup/settings")
    page.get_by_label("Keep clubs and families apart").check()
    laptop.patch(CUP, json={"name": "Renamed", "settings": {"tables": 3}})
    press(page, "Save")
    expect(page.get_by_text("Settings saved")).to_be_visible()
    event = laptop.get(CUP).json()
    assert [player["playing"] for player in event["players"]] == [True, False, True]
    assert (event["name"], event["settings"]["tables"], event["settings"]["keep_apart"]) == (
        "Renamed",
        3,
        True,
    )


def test_names_are_whole_on_the_wall_and_unbroken_in_the_standings(new_page, laptop, shot):
    names = [f"Maximiliane Featherstonehaugh-Cholmondeley {n}" for n in range(27)]
    for table in seated(laptop, [*names, "Wolfeschlegelsteinhausen"])[1:]:
        enter(laptop, table)
    wall, phone = new_page(1280, 720), new_page(360, 700)
    wall.add_init_script("navigator.wakeLock.request = async () => ((window.awake = true), null)")
    wall.goto("/#/event/cup/projector")
    expect(wall.locator(".wall-table .player-name")).to_have_count(28)
    shot(wall, "hall-wall-names")
    cut = wall.locator(".wall-table, .wall-standings li, .wall-main .player-name").evaluate_all(
        """(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1
            || (!one.matches("bdi") && one.scrollHeight > one.clientHeight + 1)).length"""
    )
    last = wall.locator(".wall-standings li").nth(11).bounding_box()
    assert last["y"] + last["height"] <= 720
    assert (cut, wall.evaluate("window.awake")) == (0, True)
    phone.goto("/#/event/cup/standings")
    name = phone.locator(".standings .player-name", has_text="Wolfe")
    assert name.evaluate("(name) => name.getClientRects().length") == 1
    shot(phone, "hall-long-standings", full_page=False)
