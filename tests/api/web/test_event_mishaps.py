"""What an organizer does on the page when a hall does not go to plan."""

import pytest

from tests.api.web.hall import CUP, enter, in_sheet, join, seated, tables, tap
from tests.api.web.steps import press

expect = pytest.importorskip("playwright.sync_api").expect


def test_short_tables_pay_their_own_points_and_a_family_sits_apart(page, laptop, shot):
    laptop.post("/events", json={"name": "Cup", "players": [*"ABCDEFG"], "seed": 1})
    laptop.post(f"{CUP}/rounds", json={})
    family = [
        laptop.get(CUP).json()["players"][n - 1]["name"] for n in tables(laptop)[0]["players"][:2]
    ]
    laptop.post(f"{CUP}/undo", json={})
    page.goto("/#/event/cup/players")
    for name in family:
        press(page, f"More for {name}")
        in_sheet(page, "Division and club")
        page.get_by_label("Club or family").fill("Lee")
        in_sheet(page, "Save")
        expect(page.locator("li", has_text=name).get_by_text("Lee")).to_be_visible()
    page.goto("/#/event/cup/settings")
    page.get_by_label("Keep clubs and families apart").check()
    page.get_by_label("Other points at short tables").check()
    page.get_by_role("spinbutton", name="1st of 3").fill("4")
    shot(page, "mishap-points")
    press(page, "Save")
    press(page, "Seat round 1")
    expect(page.locator(".table-card")).to_have_count(2)
    for card in page.locator(".table-card").all():
        assert len({*family} & {*card.locator(".player-name").all_inner_texts()}) == 1
    for table in tables(laptop):
        enter(laptop, table)
    press(page, "Standings", "link")
    expect(page.locator(".standings .points")).to_have_text([*"5433221"])
    expect(page.get_by_text("4, 3, 2 at a table of 3")).to_be_visible()


def test_a_new_seating_asks_first_and_a_move_after_play_closes_the_places(page, laptop, shot):
    first, _ = seated(laptop, 6)
    laptop.post(f"{CUP}/clock", json={"minutes": 30})
    player = first["players"][0]
    fold = {"verdict": "match", "table": 1, "player": player}
    ruling = laptop.post(f"{CUP}/rulings", data=fold).json()["id"]
    laptop.post(f"{CUP}/players", json={"names": ["Late"]})
    page.goto("/#/event/cup")
    press(page, "Seat it anew")
    expect(page.get_by_role("dialog")).to_contain_text("rulings follow their player")
    shot(page, "mishap-anew")
    in_sheet(page, "Seat it anew")
    expect(page.locator(".table-card", has_text="Late")).to_be_visible()
    assert laptop.get(CUP).json()["rounds"][0]["clock_ends"]
    full, short = tables(laptop)
    at = 1 if player in full["players"] else 2
    assert laptop.get(f"{CUP}/rulings/{ruling}").json()["table"] == at

    enter(laptop, full)
    mover = laptop.get(CUP).json()["players"][full["players"][1] - 1]["name"]
    page.goto("/#/event/cup/players")
    press(page, f"More for {mover}")
    in_sheet(page, "Move or swap in round 1")
    in_sheet(page, "Free seat at table 2")
    expect(page.get_by_role("dialog")).to_contain_text("The places at table 1 close up.")
    shot(page, "mishap-move")
    in_sheet(page, "Move")
    expect(page.get_by_text(f"{mover} sits at table 2")).to_be_visible()
    left, joined = tables(laptop)
    assert (left["places"], joined["players"]) == (
        [1, 2, 3],
        [*short["players"], full["players"][1]],
    )


def test_the_standings_name_what_blocks_them_and_a_leader_who_has_left(new_page, laptop, shot):
    organizer, judge = new_page(), new_page()
    (table,) = seated(laptop, 3)
    enter(laptop, table)
    laptop.post(f"{CUP}/rounds", json={})
    enter(laptop, table, 2)
    join(judge, laptop)
    expect(judge.locator(".table-card")).to_be_visible()
    judge.goto("/#/event/cup/table/1/1")
    press(judge, "Correct it")
    tap(judge, 2, 1)
    press(judge, "Send the result")
    organizer.goto("/#/event/cup/standings")
    expect(organizer.get_by_text("The next step waits for this")).to_be_visible()
    shot(organizer, "mishap-blocked")
    press(organizer, "Round 1, table 1 has results that differ", "link")
    shot(organizer, "mishap-dispute")
    organizer.get_by_role("button", name="This is right").first.click()

    leader = f"Player {table['players'][0]}"
    organizer.goto("/#/event/cup/players")
    press(organizer, f"Drop {leader}")
    expect(organizer.get_by_text(f"{leader} has left, but would win")).to_be_visible()
    press(organizer, "End the event")
    expect(organizer.get_by_role("dialog")).to_contain_text(f"{leader} has left")
    shot(organizer, "mishap-leader")


def test_a_shared_win_is_played_off_and_a_season_merges_two_spellings(page, laptop, shot):
    (table,) = seated(laptop, ["Hannah", "Zoë"])
    enter(laptop, table)
    laptop.post(f"{CUP}/rounds", json={"final": 2})
    level = [{"player": player, "place": 1} for player in table["players"]]
    laptop.post(f"{CUP}/results", json={"round": 2, "table": 1, "places": level})
    page.goto("/#/event/cup")
    expect(page.locator(".event-winner")).to_have_count(2)
    shot(page, "mishap-shared")
    press(page, "Seat a play-off")
    page.locator(".table-card").click()
    page.locator(".place-tap", has_text="Zoë").click()
    press(page, "Send the result")
    expect(page.locator(".event-winner")).to_have_text(["Zoë"])
    page.goto("/#/event/cup/projector")
    notes = page.locator(".wall-standings li .wall-note")
    expect(notes).to_have_text(["1st in the play-off", "2nd in the play-off"])

    appeal = laptop.post(f"{CUP}/appeals", json={"player": 1, "why": "Glare"}).json()["entry"]
    expect(page.get_by_text("No winner yet")).to_be_visible()
    expect(page.locator(".wall-main .player-name")).to_have_count(0)
    shot(page, "mishap-wall-pending")
    page.goto("/#/event/cup")
    expect(page.get_by_text("The result is pending")).to_be_visible()
    expect(page.locator(".event-winner")).to_have_count(0)
    shot(page, "mishap-pending")
    laptop.post(f"{CUP}/appeals/{appeal}/decision", json={"upheld": False})

    laptop.post("/events", json={"name": "Later", "players": ["Hanna", "Zoe"]})
    laptop.post("/events/later/rounds", json={})
    laptop.post("/events/later/results", json={"round": 1, "table": 1, "places": level})
    laptop.post("/seasons", json={"name": "League"})
    for event in ("cup", "later"):
        laptop.post("/seasons/league/events", json={"event": event})
    page.goto("/#/event?season=league")
    lines = page.locator(".leaderboard > li")
    expect(lines).to_have_count(4)
    shot(page, "mishap-twins")
    press(page, "The same as Zoë")
    expect(lines).to_have_count(3)
    press(page, "Who is Hanna?")
    in_sheet(page, "Hannah")
    expect(lines).to_have_count(2)
    press(page, "Who is Hannah?")
    shot(page, "mishap-who")
    in_sheet(page, "Part from Hanna")
    expect(lines).to_have_count(3)
    press(page, "Who is Zoë?")
    in_sheet(page, "Reassign the score of Later")
    in_sheet(page, "Somebody new")
    expect(lines).to_have_count(4)
    page.get_by_role("button", name="Undo").last.click()
    expect(lines).to_have_count(3)
