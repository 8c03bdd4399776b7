"""Deals, appeals, the time trial and seasons over HTTP, as each role."""

from datetime import datetime, timedelta

import pypdfium2
import pytest

CUP = "/v1/events/cup"


@pytest.fixture
def cup(client):
    names = [f"Player {number}" for number in range(1, 8)]
    client.post("/v1/events", json={"name": "Cup", "players": names, "seed": 1}).raise_for_status()


@pytest.fixture
def as_role(client):
    def headers(role):
        token = client.post("/v1/access/links", json={"role": role}).json()["token"]
        return {"Authorization": f"Bearer {token}"}

    return headers


def pages(answer):
    answer.raise_for_status()
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(answer.content)]


def test_two_phones_and_the_printed_sheet_follow_one_hidden_deal(client, cup, as_role):
    judge, spectator = as_role("judge"), as_role("spectator")
    client.put(f"{CUP}/deal", json={}).raise_for_status()
    client.post(f"{CUP}/rounds", json={}).raise_for_status()
    (hands,) = client.get(f"{CUP}/deals/1").json()["races"]

    def start(table):
        return client.post(f"{CUP}/table-races", json={"round": 1, "table": table}, headers=judge)

    assert start(1).status_code == 403
    assert client.get(f"{CUP}/deals/1/sheet", headers=judge).status_code == 403
    client.post(f"{CUP}/deal/hands", json={}).raise_for_status()
    assert client.get(f"{CUP}/deals/1", headers=spectator).status_code == 403
    first = [card["card"] for card in hands[0]]
    for table in (1, 2):
        match = start(table).json()
        revealed = client.post(
            f"/v1/matches/{match['id']}/moves",
            json={"seat": 0, "move": {"type": "reveal"}},
            headers={"X-Seat-Token": match["host_token"]},
        )
        assert [card["card"] for card in revealed.json()["view"]["offers"]] == first
    (sheet,) = pages(client.get(f"{CUP}/deals/1/sheet", headers=judge))
    at = 0
    for card in (card["card"] for hand in hands for card in hand):
        at = sheet.index(card, at) + 1
    client.post(f"{CUP}/deal/hands", json={}).raise_for_status()
    shown = client.get(CUP, headers=spectator).json()["rounds"][0]["deal"]["cards"]
    assert [card["card"] for card in shown] == first


@pytest.mark.slow
def test_an_appeal_prints_on_one_page_with_its_photo_proof_and_decisions(
    client, cup, as_role, fold_photo
):
    judge = as_role("judge")
    client.post(f"{CUP}/rounds", json={})
    player = client.get(CUP).json()["rounds"][0]["tables"][0]["players"][0]
    fields = {"card": fold_photo.card, "table": 1, "player": player}
    ruling = client.post(
        f"{CUP}/rulings", data=fields, files={"photo": fold_photo.jpeg}, headers=judge
    ).json()["id"]
    for turn in range(30):
        amendment = {"verdict": ("match", "no_match")[turn % 2], "why": f"Look {turn} " * 30}
        client.post(f"{CUP}/rulings/{ruling}/amendments", json=amendment, headers=judge)
    filed = client.post(f"{CUP}/appeals", json={"ruling": ruling, "why": "<b>Glare"}, headers=judge)
    appeal = f"{CUP}/appeals/{filed.json()['entry']}"
    assert (
        client.post(f"{appeal}/decision", json={"upheld": True}, headers=judge).status_code == 403
    )
    client.post(f"{appeal}/decision", json={"upheld": True, "why": "It shows"}).raise_for_status()
    answer = client.get(f"{appeal}/sheet")
    (page,) = pages(answer)
    for said in (
        f"Player {player}",
        "met by the",
        "Proof",
        "Look 29",
        "<b>Glare",
        "Upheld (now match): It shows",
    ):
        assert said in page
    assert b"DCTDecode" in answer.content


def test_an_upheld_appeal_prints_the_result_before_and_after_in_the_readers_time(client, cup):
    client.post(f"{CUP}/rounds", json={})
    players = client.get(CUP).json()["rounds"][0]["tables"][0]["players"]

    def send(order, **more):
        places = [{"player": n, "place": place} for place, n in enumerate(order, start=1)]
        body = {"round": 1, "table": 1, "places": places, **more}
        return client.post(f"{CUP}/results", json=body).json()["entry"]

    first = send(players)
    filed = client.post(f"{CUP}/appeals", json={"player": players[-1], "why": "I won"}).json()
    appeal = f"{CUP}/appeals/{filed['entry']}"
    client.post(f"{appeal}/decision", json={"upheld": True})
    send(players[::-1], replaces=[first])
    (page,) = pages(client.get(f"{appeal}/sheet", params={"utc_offset": 540}))
    time = datetime.fromisoformat(client.get(CUP).json()["appeals"][0]["filed"]["time"])
    for said in (
        f"Result: 1st Player {players[0]}",
        f"Corrected result: 1st Player {players[-1]}",
        f"{time + timedelta(hours=9):%Y-%m-%d %H:%M} +0900",
    ):
        assert said in page


def test_each_table_has_a_result_slip(client, cup):
    client.post(f"{CUP}/rounds", json={})
    (page,) = pages(client.get(f"{CUP}/exports/slips.pdf"))
    assert (page.count("Table "), page.count("Player ")) == (2, 7)


def test_the_camera_stops_the_clock_only_on_a_match(client, cup, as_role, fold_photo, blank_photo):
    judge, spectator = as_role("judge"), as_role("spectator")
    cards = [fold_photo.card, fold_photo.icons[0]]
    client.post(f"{CUP}/trial", json={"cards": cards}).raise_for_status()

    def stop(card, photo):
        fields = {"player": 1, "card": card, "seconds": 12.34}
        sent = client.post(f"{CUP}/trial/times", data=fields, files={"photo": photo}, headers=judge)
        return sent.json()["verdict"], bool(sent.json()["entry"])

    assert stop(1, blank_photo) == ("retake", False)
    assert stop(2, fold_photo.jpeg) == ("no_match", False)
    assert stop(1, fold_photo.jpeg) == ("match", True)
    (line,) = client.get(CUP, headers=spectator).json()["trial"]["leaderboard"]
    assert line["milliseconds"] == 12_340 + 120_000
    for path in ("cards", "times/1/1/photo"):
        answers = [client.get(f"{CUP}/trial/{path}", headers=who) for who in (judge, spectator)]
        assert [answer.status_code for answer in answers] == [200, 403]
    assert "Player 1,1,,132340,12340," in client.get(f"{CUP}/exports/trial.csv").text
    assert "2:12.3" in pages(client.get(f"{CUP}/exports/standings.pdf"))[0]


def test_a_season_is_the_organizers_to_change_and_anybodys_to_read(client, cup, as_role):
    judge = as_role("judge")
    assert client.post("/v1/seasons", json={"name": "League"}, headers=judge).status_code == 403
    client.post("/v1/seasons", json={"name": "League", "best": 2}).raise_for_status()
    client.post("/v1/seasons/league/events", json={"event": "cup"}).raise_for_status()
    client.patch("/v1/seasons/league", json={"scoring": "rank"}).raise_for_status()
    season = client.get("/v1/seasons/league", headers=judge).json()
    assert (season["best"], season["scoring"], season["event_count"]) == (2, "rank", 1)
    assert "League" in pages(client.get("/v1/seasons/league/exports/standings.pdf"))[0]
    assert client.delete("/v1/seasons/league/events/cup").json()["events"] == []
