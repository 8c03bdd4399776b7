"""Guests play with the owner's box and store nothing, and the page opens the door for them."""

import ssl

import httpx
import pypdfium2
import pytest
import zxingcpp
from fastapi.testclient import TestClient

from magicfold.api.http.access.roles import AUDIENCES, ORGANIZER
from magicfold.api.http.app import create_app
from magicfold.tournament.store import matches, stored_match
from tests.api.signing_in import organizer

MATCH = {"game": "fairy-tale", "seats": [{}, {"bot": "random"}]}


@pytest.fixture
def link(client):
    return client.post("/v1/access/links", json={"role": "guest"}).json()


@pytest.fixture
def guest(app, link):
    def join():
        phone = TestClient(app, base_url="http://localhost", client=("192.0.2.7", 1))
        assert phone.post("/v1/session", json={"token": link["token"]}).json()["role"] == "guest"
        return phone

    return join


def saved(app):
    files = (path for path in app.state.data.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith("-shm")}


def test_a_guest_may_call_no_route_of_events_links_or_saved_things():
    for route in (route for route, audience in AUDIENCES.items() if "guest" in audience):
        method, path = route.split()
        topic = path.split("/")[2]
        assert not topic.startswith(("event", "season", "access", "roster")), route
        assert method == "GET" or not topic.startswith(("carpet", "deck", "board", "enroll")), route
    assert AUDIENCES["POST /v1/access/links"] == ORGANIZER


@pytest.mark.slow
def test_a_guest_judges_and_plays_and_the_data_folder_stays_as_it_was(
    app, client, guest, fold_photo
):
    client.post("/v1/decks", json={"name": "Box", "text": fold_photo.card, "use": True})
    before = saved(app)
    phone = guest()
    assert phone.get("/v1/decks").json()["in_use"] == "Box"
    keys = [{"Idempotency-Key": key} for key in "abc"]
    photo, card = {"photo": fold_photo.jpeg}, {"card": fold_photo.card}
    judged = phone.post("/v1/judge", data=card, files=photo, headers=keys[0])
    assert judged.json()["verdict"] == "match"
    assert phone.post("/v1/solve", json=card).json()["solvable"]
    made, again = (phone.post("/v1/matches", json=MATCH, headers=keys[1]).json() for _ in "12")
    assert made == again
    path, seat = f"/v1/matches/{made['id']}", {"X-Seat-Token": made["seats"][0]["token"]}
    move = {"move": phone.get(path, headers=seat).json()["moves"][0]["move"]}
    assert phone.post(f"{path}/moves", json=move, headers=seat | keys[2]).json()["step"] == 2
    assert phone.post(f"{path}/undo", headers=seat).json()["step"] == 3
    assert saved(app) == before


def test_a_guest_sees_nobody_elses_match(client, guest):
    ana, bo = guest(), guest()
    anas, owners = (each.post("/v1/matches", json=MATCH).json()["id"] for each in (ana, client))
    for tail in ("", "/log"):
        looks = ((ana, anas), (bo, anas), (ana, owners))
        answers = [phone.get(f"/v1/matches/{match}{tail}") for phone, match in looks]
        assert [answer.status_code for answer in answers] == [200, 404, 404]


def test_guests_matches_are_limited_and_expire(client, guest, monkeypatch):
    monkeypatch.setattr(matches, "MAX_MATCHES_PER_GUEST", 2)
    monkeypatch.setattr(matches, "MAX_GUEST_MATCHES", 3)
    ana, bo = guest(), guest()
    made = [each.post("/v1/matches", json=MATCH) for each in (ana, ana, ana, bo, bo, client)]
    assert [answer.status_code for answer in made] == [201, 201, 413, 201, 413, 201]
    assert made[2].json()["error"]["code"] == "too_many_matches"
    last, aged = made[-1].json()["table"]["started"], matches.GUEST_MATCH_HOURS * 3600 + 1
    monkeypatch.setattr(stored_match, "seconds_since", lambda time: aged * (time <= last))
    assert ana.get(f"/v1/matches/{made[1].json()['id']}").status_code == 404
    assert client.get(f"/v1/matches/{made[-1].json()['id']}").status_code == 200
    assert [bo.post("/v1/matches", json=MATCH).status_code for _ in "12"] == [201, 201]


def test_revoking_the_link_shuts_every_guest_out(client, link, guest):
    phone = guest()
    client.delete(f"/v1/access/links/{link['id']}")
    assert phone.get("/v1/games").json()["error"]["code"] == "link_revoked"


@pytest.mark.slow
def test_the_door_is_shut_until_asked_for_and_the_printed_card_leads_through_it(tmp_path):
    app = create_app(tmp_path)
    app.state.door.address, app.state.door.port = "127.0.0.2", 0
    with organizer(app) as owner:
        link = owner.post("/v1/access/links", json={"role": "guest"}).json()
        card = f"/v1/access/links/{link['id']}/card"
        assert owner.get("/v1/access").json()["lan"] is False
        assert owner.get(card).json()["error"]["code"] == "no_network"
        owner.put("/v1/access/network").raise_for_status()
        (page,) = pypdfium2.PdfDocument(owner.get(card).content)
        (url,) = {code.text for code in zxingcpp.read_barcodes(page.render(2).to_pil())}
        base, token = url.split("/#/join/")
        trusting = ssl.create_default_context(cafile=next(tmp_path.rglob("*.pem")))
        with httpx.Client(base_url=base, verify=trusting, trust_env=False) as phone:
            assert phone.post("/v1/solve", json={"card": "red"}).status_code == 401
            assert phone.post("/v1/session", json={"token": token}).json()["role"] == "guest"
            assert phone.post("/v1/solve", json={"card": "red"}).json()["solvable"]
            owner.delete("/v1/access/network").raise_for_status()
            owner.portal.call(app.state.door.wait_closed)
            with pytest.raises(httpx.TransportError):
                phone.get("/v1/health")
