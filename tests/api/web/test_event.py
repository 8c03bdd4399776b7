"""Tournaments in a real browser, at the size of a phone."""

import io
import re

import httpx
import pytest
from PIL import Image

from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from tests.api.signing_in import SIGNED_IN
from tests.api.web.steps import press

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = ["Ana Silva", "Bo Chen", "José Müller", "김민준", "<script>", "=1+1", "Dee", "Dee", "Émile"]
ROSTER = "Spring Cup;\r\nName;Club\r\n" + "".join(f"{name};x\r\n" for name in NAMES)


@pytest.fixture
def laptop(server):
    with httpx.Client(
        base_url=f"{server.url}/v1", headers=SIGNED_IN, timeout=60, trust_env=False
    ) as client:
        yield client


def photo_of_a_fold(seed):
    scene = photograph(own_carpet(), seed=seed, kind="studio", shape=(1, 2))
    Image.fromarray(scene.image_rgb).save(file := io.BytesIO(), "JPEG", quality=92)
    return {"name": "fold.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}, scene.face


def join(page, laptop, name, **link):
    token = laptop.post("/access/links", json={"role": "judge", **link}).json()["token"]
    page.context.clear_cookies()
    page.goto(f"/#/join/{token}")
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def open_table(page, number):
    page.locator(".table-card", has_text=f"Table {number}").click()


def tap_places(page, order):
    """Tap all but the last of the seats in `order`, and return the winner's name."""
    seats = page.locator(".place-tap")
    for seat in order[:-1]:
        seats.nth(seat).click()
    return seats.nth(order[0]).locator(".player-name").inner_text()


def play_tables(page, numbers):
    for number in numbers:
        open_table(page, number)
        tap_places(page, [0, 1, 2])
        press(page, "Send the result")
        expect(page.locator(".table-card", has_text=f"Table {number}")).to_contain_text("Done")


def seated_event(laptop, players=8):
    names = [f"Player {number}" for number in range(1, players + 1)]
    laptop.post("/events", json={"name": "Cup", "players": names, "seed": 1}).raise_for_status()
    laptop.post("/events/cup/rounds", json={}).raise_for_status()


def test_nine_players_from_roster_to_winner(new_page, laptop, shot):
    organizer, judge, wall = new_page(), new_page(), new_page(1280, 720)
    organizer.goto("/#/event")
    expect(organizer.get_by_text("Run a tournament")).to_be_visible()
    shot(organizer, "event-list")
    press(organizer, "New event", "link")
    organizer.get_by_label("Name of the event").fill("Spring Cup")
    roster = {"name": "players.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-8-sig")}
    organizer.locator("input[type=file]").set_input_files(roster)
    expect(organizer.locator(".name-cloud li")).to_have_text(NAMES)
    shot(organizer, "event-new")
    press(organizer, "Make the event")
    expect(organizer.get_by_text("Dee (#8)")).to_be_visible()
    shot(organizer, "event-registration")
    press(organizer, "Seat round 1")
    expect(organizer.locator(".table-card")).to_have_count(3)
    shot(organizer, "event-round")
    wall.goto("/#/event/spring-cup/projector")
    expect(wall.locator(".wall-table li")).to_have_count(9)

    # A dispute at table 1. The card is tapped in once...
    join(judge, laptop, "Jo")
    open_table(judge, 1)
    expect(judge.get_by_text("Who finished first?")).to_be_visible()
    shot(judge, "event-table")
    photo, face = photo_of_a_fold(seed=1)
    judge.get_by_label("Photograph the fold").set_input_files(photo)
    press(judge, "Tap the card in")
    for icon in face.icons:
        judge.get_by_role("dialog").get_by_role("button", name=str(icon), exact=True).click()
    press(judge, "Use this card")
    expect(judge.locator(".verdict-word")).to_have_text("Match")
    shot(judge, "event-verdict")

    # ...overruled with a reason, and the overrule is undone.
    press(judge, "Overrule")
    press(judge, "The fold was touched")
    shot(judge, "event-overrule")
    press(judge, "No match")
    expect(judge.locator(".verdict-word")).to_have_text("No match")
    expect(judge.get_by_text("Overruled by Jo: The fold was touched")).to_be_visible()
    shot(judge, "event-overruled")
    press(judge, "Undo")
    expect(judge.locator(".verdict-word")).to_have_text("Match")
    press(judge, "Done", "link")
    tap_places(judge, [2, 0, 1])
    shot(judge, "event-places")
    press(judge, "Send the result")

    # Another phone is offered that card as a picture: one tap after the photo.
    open_table(organizer, 2)
    other_photo, other_face = photo_of_a_fold(seed=2)
    assert set(other_face.icons) != set(face.icons)
    organizer.get_by_label("Photograph the fold").set_input_files(other_photo)
    expect(organizer.locator(".card-choice")).to_have_count(1)
    expect(organizer.locator(".verdict-word")).to_have_count(0)
    shot(organizer, "event-cards")
    organizer.locator(".card-choice").click()
    expect(organizer.locator(".verdict-word")).to_have_text("No match")
    organizer.goto("/#/event/spring-cup")

    play_tables(judge, [2, 3])
    expect(wall.locator(".wall-standings li")).to_have_count(9)
    press(organizer, "Seat round 2")
    expect(judge.get_by_role("heading", name="Round 2")).to_be_visible()
    play_tables(judge, [1])
    expect(wall.locator(".wall-table[data-status=playing]")).to_have_count(2)
    shot(wall, "event-projector")
    play_tables(judge, [2, 3])
    press(organizer, "Standings", "link")
    press(organizer, "Seat a final")
    press(organizer, "Seat the final")
    expect(judge.get_by_role("heading", name="Final")).to_be_visible()
    open_table(judge, 1)
    winner = tap_places(judge, [3, 1, 0, 2])
    press(judge, "Send the result")
    press(organizer, "Confirm 1 result")

    for page in (organizer, judge):
        expect(page.locator(".event-winner")).to_have_text(winner)
    expect(wall.locator(".wall-podium [data-rank='1'] .player-name")).to_have_text(winner)
    shot(organizer, "event-winner")
    shot(wall, "event-podium")
    event = laptop.get("/events/spring-cup").json()
    assert sorted(line["name"] for line in event["standings"]) == sorted(NAMES)
    assert sum(line["points"] for line in event["standings"]) == 2 * 3 * (5 + 3 + 2)
    assert [round_["rematches"] for round_ in event["rounds"][:2]] == [0, 0]

    press(organizer, "More", "link")
    shot(organizer, "event-more")
    with organizer.expect_download() as download:
        organizer.get_by_role("link", name="Archive of the whole event").click()
    organizer.get_by_role("link", name="History").click()
    expect(organizer.locator("s")).to_have_text(re.compile("Overruled ruling"))
    shot(organizer, "event-history")
    organizer.goto("/#/event")
    organizer.get_by_label("Open an archive").set_input_files(download.value.path())
    expect(organizer.get_by_text("This laptop held all of it already.")).to_be_visible()


def test_a_phone_that_loses_the_wifi_sends_its_entries_later(page, laptop, shot):
    seated_event(laptop)
    join(page, laptop, "Jo")
    expect(page.locator(".table-card")).to_have_count(2)
    page.route("**/v1/**", lambda route: route.abort())
    open_table(page, 2)
    page.get_by_label("Photograph the fold").set_input_files(photo_of_a_fold(seed=1)[0])
    expect(page.get_by_text("1 entry is kept on this phone")).to_be_visible()
    tap_places(page, [3, 2, 1, 0])
    press(page, "Send the result")
    expect(page.locator(".table-card", has_text="Table 2")).to_contain_text("Not sent yet")
    shot(page, "event-offline")
    assert laptop.get("/events/cup").json()["rounds"][0]["tables"][1]["reports"] == []

    # The entries outlive the page. Each then reaches the laptop, but its first answer is lost.
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    page.unroute("**/v1/**")
    answered = set()

    def lose_first_answer(route):
        if route.request.url in answered:
            return route.continue_()
        answered.add(route.request.url)
        route.fetch()
        return route.abort()

    page.route("**/v1/events/cup/results", lose_first_answer)
    page.reload()
    expect(page.get_by_text(re.compile("^Sent: Table 2"))).to_be_visible()
    (report,) = laptop.get("/events/cup").json()["rounds"][0]["tables"][1]["reports"]
    assert (report["places"], report["author"], len(answered)) == ([4, 3, 2, 1], "Jo", 1)
    assert len(laptop.get("/events/cup/rulings").json()) == 1


def test_two_judges_differ_and_the_organizer_settles_it(new_page, laptop, shot):
    seated_event(laptop)
    first, second, organizer = new_page(), new_page(), new_page(1280, 800)
    for page, name in ((first, "Jo"), (second, "Max")):
        join(page, laptop, name, tables=[1])
        open_table(page, 1)
    tap_places(first, [0, 1, 2, 3])
    second.get_by_label("Tie or absence for seat 1").click()
    press(second, "Did not play")
    second.locator(".place-tap").nth(1).click()
    second.get_by_label("Tie or absence for seat 3").click()
    press(second, "1st")
    press(first, "Send the result")
    expect(second.get_by_text("Jo has just sent a result")).to_be_visible()
    press(second, "Send the result")
    expect(second.get_by_text("Different results were sent")).to_be_visible()
    shot(second, "event-dispute")

    organizer.goto("/#/event/cup")
    expect(organizer.locator(".table-card").first).to_contain_text("Disputed")
    shot(organizer, "event-laptop")
    open_table(organizer, 1)
    with organizer.expect_response(lambda response: response.request.method != "GET"):
        press(organizer, "This is right: Max's")
    expect(organizer.get_by_text("Settled")).to_be_visible()
    assert laptop.get("/events/cup").json()["rounds"][0]["tables"][0]["places"] == [None, 1, 1, 3]

    # A judge of table 1 only reads at table 2, and nothing at all once the link is revoked.
    open_table(first, 2)
    expect(first.get_by_role("heading", name="Result")).to_be_visible()
    expect(first.locator(".place-tap, input[type=file]")).to_have_count(0)
    organizer.goto("/#/join")
    expect(organizer.locator(".list li")).to_contain_text(["Jo", "Max"])
    press(organizer, "Revoke")
    organizer.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(organizer.locator(".list li")).to_contain_text(["Max"])
    expect(organizer.locator(".list li")).to_have_count(1)


def test_a_judge_corrects_a_cell_and_judges_by_eye(page, laptop, shot):
    seated_event(laptop, players=2)
    photo, face = photo_of_a_fold(seed=1)
    card = ", ".join(map(str, face.icons))
    laptop.post("/events/cup/cards", json={"cards": [card], "carpet": 2}).raise_for_status()
    page.goto("/#/event/cup/table/1/1")
    page.get_by_label("Photograph the fold").set_input_files(photo)
    page.locator(".card-choice").click()
    expect(page.locator(".verdict-word")).to_have_text("Match")

    other = next(str(icon) for icon in own_carpet().layout.icons if icon not in face.icons)
    page.get_by_role("button", name=re.compile("^Cell 1")).click()
    page.get_by_role("dialog").get_by_role("button", name=other, exact=True).click()
    press(page, "The camera misread it")
    expect(page.locator(".ruling-trail q")).to_have_text("The camera misread it")
    expect(page.locator(".verdict-word")).not_to_have_text("Match")

    page.goto("/#/event/cup/table/1/1")
    press(page, "By eye")
    page.get_by_role("radio", name="2").check()
    press(page, "Match")
    expect(page.locator(".verdict-word")).to_have_text("Match, 2 Djinn")
    page.goto("/#/event/cup/rulings")
    expect(page.locator(".link-row")).to_contain_text(["Match, 2 Djinn", "Corrected"])
    shot(page, "event-rulings")


def test_an_events_lists_are_printed_on_the_paper_chosen_for_the_kit(new_page, laptop):
    seated_event(laptop)
    page = new_page(locale="en-GB")
    page.goto("/#/print")
    page.get_by_label("Letter", exact=True).check()
    page.goto("/#/event/cup/more")
    with page.expect_request("**/exports/seating.pdf*") as asked:
        press(page, "Seating by table")
    assert asked.value.url.endswith("paper=letter")
