import pytest
from fastapi.testclient import TestClient

from magicfold.api.carpets import save_carpet
from magicfold.api.http.app import create_app
from magicfold.art.carpet import Carpet
from magicfold.art.own_carpet import own_carpet
from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.match import Match
from magicfold.layout import Layout


class Seated:
    """A match, and requests to it with the token of a seat, of "host" or of nobody."""

    def __init__(self, client, game="fairy-tale", seats=({}, {}, {"bot": "smart"}), **more):
        answer = client.post("/v1/matches", json={"game": game, "seats": seats, "seed": 1, **more})
        assert answer.status_code == 201, answer.text
        self.client, self.created = client, answer.json()
        self.tokens = {seat["seat"]: seat["token"] for seat in self.created["seats"]}
        self.tokens["host"] = self.created["host_token"]

    def ask(self, method, path, who, headers=(), **more):
        headers = dict(headers) | ({} if who is None else {"X-Seat-Token": self.tokens[who]})
        url = f"/v1/matches/{self.created['id']}{path}"
        return self.client.request(method, url, headers=headers, **more)

    def view(self, who, **params):
        return self.ask("GET", "", who, params=params).json()

    def move(self, who, move=None, headers=(), **more):
        move = move or self.view(who)["moves"][0]["move"]
        return self.ask("POST", "/moves", who, headers, json={"move": move, **more})


def code(answer):
    return answer.status_code, answer.json()["error"]["code"]


def test_a_token_shows_its_own_secrets_only(client):
    match = Seated(client)
    picked = match.view(0)["moves"][0]["move"]["card"]
    match.move(0)
    assert match.view(0)["view"]["you"]["picks"] == [picked]
    assert match.view("host", seat=0)["view"] == match.view(0)["view"]
    assert (match.view(None)["view"]["you"], match.view(None)["moves"]) == (None, [])
    for who in (1, None):
        assert picked not in match.ask("GET", "/log", who).text
        for path in ("", "/log", "/export"):
            assert code(match.ask("GET", path, who, params={"seat": 0})) == (403, "wrong_token")
    assert picked in match.ask("GET", "/log", 0).text
    assert code(match.ask("GET", "", "host", params={"seat": 2})) == (403, "wrong_token")


def test_each_person_is_invited_to_their_own_seat(client):
    match = Seated(client)
    person, _, bot = match.created["seats"]
    assert (
        person["url"] == f"http://localhost/#/games/match/{match.created['id']}/{person['token']}"
    )
    assert person["qr"].startswith("data:image/svg+xml")
    assert (bot["token"], bot["url"], bot["qr"]) == (None, None, None)


def test_a_move_needs_that_seats_token(client):
    match = Seated(client)
    move = match.view(0)["moves"][0]["move"]
    match.tokens["stranger"] = Seated(client).tokens[0]
    for who in (1, None, "stranger"):
        assert code(match.move(who, move, seat=0)) == (403, "wrong_token")
    assert match.move("host", move, seat=0).json()["to_move"] == [1]


def test_an_illegal_move_names_its_rule_and_changes_nothing(client):
    match = Seated(client)
    before = match.view(0)
    answer = match.move(0, {"type": "play", "card": "Castle"})
    assert code(answer) == (400, "illegal_move")
    assert "(F4)" in answer.json()["error"]["message"]
    assert match.view(0) | {"idle_seconds": 0} == before | {"idle_seconds": 0}


def test_a_move_sent_twice_counts_once(client):
    match = Seated(client)
    move = match.view(0)["moves"][0]["move"]
    for _ in range(2):
        assert match.move(0, move, {"Idempotency-Key": "a"}).json()["step"] == 2
    assert code(match.move(0, move, step=1)) == (409, "stale_step")
    assert match.move(1, step=1).status_code == 200


def test_a_seat_undoes_only_its_own_move(client):
    match = Seated(client)
    before = match.view(0)["view"]
    assert code(match.ask("POST", "/undo", 0)) == (409, "nothing_to_undo")
    match.move(0)
    assert [match.view(who)["can_undo"] for who in (0, 1, "host", None)] == [True, False] * 2
    assert code(match.ask("POST", "/undo", 1)) == (403, "wrong_token")
    assert match.ask("POST", "/undo", 0).json()["view"] == before


def test_a_match_survives_a_restart(tmp_path):
    def server():
        return TestClient(create_app(tmp_path), base_url="http://localhost", client=("::1", 1))

    with server() as client:
        match = Seated(client)
        before = match.move(0).json()["view"]
    with server() as match.client:
        assert match.view(0)["view"] == before
        assert match.move(1).status_code == 200


def test_the_host_exports_and_closes_a_match(client):
    match = Seated(client, seats=[{"name": "<script>"}, {"name": "김민준"}])
    exported = Match.from_json(match.ask("GET", "/export", "host").json())
    assert (exported.names, exported.state.view(0)) == (
        ("<script>", "김민준"),
        match.view(0)["view"],
    )
    assert match.ask("DELETE", "", 0).status_code == 403
    assert match.ask("DELETE", "", "host").status_code == 204
    assert code(match.ask("GET", "", 0)) == (404, "unknown_match")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_person_plays_each_game_against_bots(game, client):
    match = Seated(client, game, seats=[{}, {"bot": "random"}, {"bot": "smart"}])
    table = match.view(0)
    for _ in range(5):
        assert table["to_move"] == [0]
        table = match.move(0, table["moves"][0]["move"], step=table["step"]).json()
    assert any("Bot 3" in line for line in match.ask("GET", "/log", 0).json()["lines"])


def test_a_race_at_the_table_with_a_typed_deck(client):
    deck = ["red camel, blue", "red camel, moon", "red camel, lamp", "red camel, yellow"]
    match = Seated(client, "magic-fold", seats=[{}, {}], mode="table", deck=deck)
    table = match.move("host", {"type": "reveal"}, seat=0).json()
    assert sorted(offer["card"] for offer in table["view"]["offers"]) == sorted(deck)
    assert {offered["seat"] for offered in table["moves"]} == {0, 1}
    match.move("host", {"type": "claim", "token": 4, "seconds": 8}, seat=1)
    match.move("host", {"type": "time_up"}, seat=0)
    table = match.move("host", {"type": "show", "face": "red camel, purple palace"}, seat=1).json()
    assert "Spend 1 Djinn" in [offered["label"] for offered in table["moves"]]
    table = match.move("host", {"type": "spend", "accept": True}, seat=1).json()
    assert table["view"]["meeples"][1]["space"] >= 4
    assert match.ask("POST", "/undo", "host").json()["view"]["phase"] == "djinn"


def test_a_race_on_a_saved_carpet_gets_a_deck_for_it(client, app):
    own = own_carpet()
    layout = Layout.parse(str(own.layout).replace("red", "green"))
    save_carpet(Carpet("mine", layout, own.pictures), "mine", data=app.state.data)
    match = Seated(client, "magic-fold", seats=[{}, {}], carpet="mine")
    cards = str(match.ask("GET", "/export", "host").json()["components"]["cards"])
    assert "green" in cards
    assert "red" not in cards


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"seats": [{}]}, (400, "bad_options")),
        ({"seats": [{"bot": "smart"}] * 2}, (400, "bad_seats")),
        ({"mode": "expart"}, (400, "unknown_mode")),
        ({"options": {"decks": "expert"}}, (400, "bad_options")),
        ({"components": "cards = 1"}, (400, "bad_data_file")),
        ({"components": str(find_game("fairy-tale").data_file)}, (400, "bad_data_file")),
        ({"game": "magic-fold", "carpet": "../x"}, (404, "carpet_not_found")),
        ({"game": "magic-fold", "deck": ["red camel"]}, (400, "bad_data_file")),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(change, refusal, client):
    request = {"game": "fairy-tale", "seats": [{}, {}]} | change
    assert code(client.post("/v1/matches", json=request)) == refusal
