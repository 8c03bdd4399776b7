"""Who gets in. Every client here calls the app in this process: nothing touches a network."""

import re

import pytest
from fastapi.testclient import TestClient

from magicfold.api.http.access.lan import Lan
from magicfold.api.http.access.roles import AUDIENCES
from magicfold.api.http.app import create_app
from tests.api.signing_in import TOKEN

HALL = Lan(port=8000, address="127.0.0.2")
PHONE_ADDRESS = "192.0.2.7"  # Only a label on the request: it is what the app sees as the sender.
OPEN_ROUTES = {"GET /v1/health", "GET /v1/session", "POST /v1/session", "DELETE /v1/session"}
ORGANIZER_READS = {
    "GET /v1/access",
    "GET /v1/access/links/{link}/card",
    "GET /v1/events/{event}/archive",
}
EVENT_ROUTES_OF_JUDGES = {
    f"POST /v1/events/{{event}}/{name}"
    for name in (
        "results",
        "rulings",
        "rulings/{ruling}/amendments",
        "readings",
        "cards",
        "undo",
        "rulings/table",
        "watch",
        "appeals",
        "penalties",
        "table-races",
        "trial/times",
    )
}
STORING_ROUTES = re.compile(r"/v1/(events?|seasons|access|rosters|carpets?|decks?|enroll)\b")


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "data", lan=HALL)


@pytest.fixture
def phone(app):
    return lambda app=app, **options: TestClient(
        app, base_url="https://127.0.0.2:8000", client=(PHONE_ADDRESS, 50000), **options
    )


@pytest.fixture
def joined(client, phone):
    def join(role, name="Jo", **link):
        made = client.post("/v1/access/links", json={"role": role, **link}).json()
        device = phone()
        device.post("/v1/session", json={"token": made["token"], "name": name}).raise_for_status()
        return device, made

    return join


def refused_routes(app, device, status):
    """The routes that answer `status` for the role alone: the event they name does not exist."""
    routes = [
        (m.upper(), path) for path, methods in app.openapi()["paths"].items() for m in methods
    ]
    routes.sort(key=lambda route: route == ("DELETE", "/v1/session"))
    answers = {
        f"{method} {path}": device.request(method, re.sub(r"\{\w+\}", "1", path)).status_code
        for method, path in routes
    }
    return set(answers), {route for route, answer in answers.items() if answer == status}


def test_every_route_says_who_may_call_it(app):
    routes = {f"{m.upper()} {path}" for path, ways in app.openapi()["paths"].items() for m in ways}
    assert routes == set(AUDIENCES), "List each route in api/http/access/roles.py"


def test_a_route_that_nobody_listed_is_the_organizers_alone(app, client, joined):
    judge = joined("judge")[0]
    # The last one fits the blank of a route that judges may call.
    for path in ("/v1/new", "/new", "/v1/seasons/new"):
        app.get(path)(lambda: "secret")
        app.router.routes.insert(0, app.router.routes.pop())
        assert [each.get(path).status_code for each in (client, judge)] == [200, 403]


def test_a_stranger_reaches_only_the_page_and_the_way_in(app, phone):
    every, refused = refused_routes(app, phone(), 401)
    assert every - refused == OPEN_ROUTES
    assert phone().get("/").status_code == 200


@pytest.mark.slow
def test_a_spectator_only_reads(app, joined):
    every, refused = refused_routes(app, joined("spectator")[0], 403)
    reads = {route for route in every if route.startswith("GET ")}
    moves = {route for route in every if route.startswith("POST /v1/matches/{")}
    assert every - refused - moves == (reads | OPEN_ROUTES) - ORGANIZER_READS


def test_a_judge_enters_results_and_rulings_and_stores_nothing_else(app, joined):
    every, refused = refused_routes(app, joined("judge")[0], 403)
    writes = {route for route in every - refused if not route.startswith("GET ")}
    assert {route for route in writes if STORING_ROUTES.search(route)} == {
        *EVENT_ROUTES_OF_JUDGES,
        "POST /v1/deck/learn",
    }
    assert "POST /v1/judge" in writes
    assert refused >= ORGANIZER_READS


def test_an_organizers_link_opens_everything(app, joined):
    device, link = joined("organizer")
    assert link["id"] == 1
    assert device.post("/v1/events", json={"name": "Cup"}).status_code == 201
    assert device.get("/v1/events/cup/archive").status_code == 200


def test_on_loopback_no_token_judges_solves_and_makes_cards_and_is_nobody(app, phone):
    """A plain proxy's visitors look just like this."""
    local = TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1))
    assert local.get("/v1/session").json()["role"] is None
    every, refused = refused_routes(app, local, 401)
    assert {"POST /v1/judge", "POST /v1/solve", "POST /v1/cards"} <= every - refused
    for route in every - refused - OPEN_ROUTES:
        assert not re.search("/v1/(events?|seasons|access|matches)", route)
        assert route.startswith("GET ") or not STORING_ROUTES.search(route)
    assert "magicfold token" in local.get("/v1/events").json()["error"]["message"]
    for device, headers in (
        (phone(), {"Host": "localhost"}),
        (local, {"X-Forwarded-For": "127.0.0.3"}),
        (local, {"Authorization": "Bearer mistyped"}),
    ):
        assert device.post("/v1/solve", headers=headers).status_code == 401


def test_a_browser_stays_signed_in_until_the_token_changes(app, phone, monkeypatch):
    browser = phone()
    assert TOKEN not in browser.post("/v1/session", json={"token": TOKEN}).headers["Set-Cookie"]

    def role_after_a_restart():
        with phone(create_app(app.state.data, lan=HALL), cookies=dict(browser.cookies)) as again:
            return again.get("/v1/session").json()["role"]

    assert role_after_a_restart() == "organizer"
    monkeypatch.setenv("MAGICFOLD_TOKEN", "another")
    assert role_after_a_restart() is None


@pytest.mark.parametrize("host", ["rebound.invalid", "localhost.invalid", "x@localhost", "[", ""])
def test_another_host_name_is_refused(client, host):
    for path in ("/", "/v1/events"):
        answer = client.get(path, headers={"Host": host})
        assert (answer.status_code, answer.json()["error"]["code"]) == (403, "bad_host")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://site.invalid"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_page_cannot_act_through_the_organizers_browser(client, headers):
    answer = client.post("/v1/events", json={"name": "Cup"}, headers=headers)
    assert (answer.status_code, answer.json()["error"]["code"]) == (403, "bad_origin")
    assert client.get("/v1/events", headers={"Origin": "http://localhost"}).json() == []


def test_a_revoked_link_shuts_out_its_phones_and_no_others(client, joined, phone):
    (first, link), (second, _) = joined("judge"), joined("judge", "Max")
    assert link["url"] == f"https://127.0.0.2:8000/#/join/{link['token']}"
    client.delete(f"/v1/access/links/{link['id']}").raise_for_status()
    assert first.get("/v1/events").json()["error"]["code"] == "link_revoked"
    assert phone().post("/v1/session", json={"token": link["token"]}).status_code == 401
    assert second.get("/v1/events").status_code == 200
    (listed,) = client.get("/v1/access").json()["phones"]
    assert listed["name"] == "Max"
    client.delete(f"/v1/access/phones/{listed['id']}").raise_for_status()
    assert second.get("/v1/events").status_code == 401


def test_links_phones_and_revocations_survive_a_restart(app, client, joined, phone):
    (kept, _), (gone, link) = joined("judge", tables=[3]), joined("judge")
    client.delete(f"/v1/access/links/{link['id']}")
    again = create_app(app.state.data, lan=HALL)
    with phone(again, cookies=dict(kept.cookies)) as device:
        session = device.get("/v1/session").json()
        assert (session["role"], session["name"], session["tables"]) == ("judge", "Jo", [3])
        assert phone(again, cookies=dict(gone.cookies)).get("/v1/events").status_code == 401


def test_the_cookie_is_out_of_reach_of_scripts_and_plain_http(client, phone):
    token = client.post("/v1/access/links", json={"role": "judge"}).json()["token"]
    cookie = phone().post("/v1/session", json={"token": token}).headers["Set-Cookie"]
    assert {"HttpOnly", "Secure", "SameSite=strict"} <= set(cookie.split("; "))
    assert token not in cookie


def test_a_phone_that_joined_over_https_can_join_over_plain_http(app, client, joined):
    device, link = joined("judge")
    plain = TestClient(app, base_url="http://127.0.0.2:8000", client=(PHONE_ADDRESS, 1))
    plain.post("/v1/session", json={"token": link["token"], "name": "Jo"})
    # A browser drops a cookie from HTTP if a secure one has its name.
    assert set(plain.cookies).isdisjoint(device.cookies)
    assert plain.get("/v1/session").json()["role"] == "judge"
    device.cookies.update(plain.cookies)
    device.delete("/v1/session")
    assert device.get("/v1/session").json()["role"] is None


def test_a_judge_who_opens_the_spectators_link_stays_a_judge(client, joined):
    (judge, judges), (spectator, spectators) = joined("judge"), joined("spectator", "")
    answer = judge.post("/v1/session", json={"token": spectators["token"]}).json()
    assert (answer["role"], answer["name"]) == ("judge", "Jo")
    assert judge.get("/v1/session").json() == answer
    assert spectator.post("/v1/session", json={"token": judges["token"]}).json()["role"] == "judge"
    client.delete(f"/v1/access/links/{judges['id']}")
    demoted = judge.post("/v1/session", json={"token": spectators["token"]}).json()
    assert demoted["role"] == "spectator"


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("Organizer", "Organizer (judge)"),
        (" the organiser. ", "the organiser. (judge)"),
        ("Judge", "Judge"),
        ("Orga", "Orga"),
    ],
)
def test_a_judge_cannot_pass_for_the_organizer_in_the_log(client, joined, typed, logged):
    client.post("/v1/events", json={"name": "Cup"})
    judge, _ = joined("judge", typed)
    judge.post("/v1/events/cup/rulings", data={"verdict": "match"}).raise_for_status()
    assert client.get("/v1/events/cup/history").json()[0]["author"] == logged


def test_a_seats_token_opens_its_own_match_and_nothing_else(client, phone):
    new = {"game": "fairy-tale", "seats": [{}, {}]}
    own, other = (client.post("/v1/matches", json=new).json() for _ in range(2))
    friend = phone(headers={"X-Seat-Token": own["seats"][1]["token"]})
    path = f"/v1/matches/{own['id']}"
    move = {"move": friend.get(path).json()["moves"][0]["move"]}
    assert friend.post(f"{path}/moves", json=move).status_code == 200
    refused = [
        friend.get(f"/v1/matches/{other['id']}"),
        friend.delete(path),
        friend.get("/v1/events"),
    ]
    assert [answer.status_code for answer in refused] == [401, 401, 401]


def test_a_restricted_judge_is_held_to_their_tables(client, phone):
    client.post("/v1/events", json={"name": "Cup", "players": list("abcdefgh"), "seed": 1})
    client.post("/v1/events/cup/rounds", json={})
    token = client.post("/v1/access/links", json={"role": "judge", "tables": [2]}).json()["token"]
    judge = phone(headers={"Authorization": f"Bearer {token}"})
    rulings = "/v1/events/cup/rulings"
    statuses = [
        judge.post(rulings, data={"verdict": "match", **origin}).status_code
        for origin in ({"table": 1}, {}, {"table": 2})
    ]
    assert statuses == [403, 403, 201]
    others = client.post(rulings, data={"verdict": "match", "table": 1}).json()["id"]
    overrule = {"verdict": "no_match", "why": "No"}
    assert judge.post(f"{rulings}/{others}/amendments", json=overrule).status_code == 403
    assert judge.post("/v1/events/cup/undo", json={"entry": others}).status_code == 403
