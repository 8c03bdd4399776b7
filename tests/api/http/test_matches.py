import time

import pytest

from magicfold.api.http.app import create_app
from magicfold.api.library.carpets import save_carpet
from magicfold.box.carpet import Carpet
from magicfold.box.own_carpet import own_carpet
from magicfold.games.catalog import GAME_NAMES, find_game
from magicfold.games.match import Match
from magicfold.layout import Layout
from magicfold.tournament.store import stored_match as store
from tests.api.signing_in import organizer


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
    assert answer.json()["error"]["message"] == "This is the time to pick a card."
    assert answer.json()["error"]["details"] == {"rule": "F4"}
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
        return organizer(create_app(tmp_path))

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


def test_a_hint_is_for_ones_own_seat_and_no_module_is_a_bot(client):
    match = Seated(client, seats=[{}, {"bot": "search"}])
    table = match.view(0)
    assert table["can_hint"]
    assert match.ask("GET", "/hint", 0).json() in table["moves"]
    assert code(match.ask("GET", "/hint", None)) == (403, "wrong_token")
    assert code(Seated(client).ask("GET", "/hint", 0)) == (400, "no_hint")

    seats = [{}, {"bot": "math:hypot"}]
    assert client.post("/v1/matches", json={"game": "fairy-tale", "seats": seats}).is_client_error
    saved = match.ask("GET", "/export", "host").text.replace('"search"', '"math:hypot"')
    assert code(client.post("/v1/matches/import", files={"file": saved})) == (400, "unknown_bot")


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


def test_m25_every_seat_sees_an_undo_and_not_what_was_undone(client):
    match = Seated(client, seats=[{"name": "Ana"}, {}])
    card = match.view(0)["moves"][0]["move"]["card"]
    match.move(0)
    match.ask("POST", "/undo", 0)
    match.move(1)
    assert match.view(None)["log"][-1] == "Undo: Ana takes back a move."
    assert f"Ana picks {card}." not in match.view(1)["log"]
    assert match.view(1)["log"][-2] == "Undo: Ana takes back a move."


@pytest.mark.parametrize("strict", [True, False])
def test_m25_only_the_host_of_a_strict_match_undoes_past_a_reveal(client, strict):
    match = Seated(client, seats=[{}, {}], strict=strict)
    match.move(0)
    assert match.ask("POST", "/undo", 0).status_code == 200, "nothing has been revealed yet"
    match.move(0)
    match.move(1)
    assert match.view(1)["can_undo"] is not strict
    if strict:
        assert code(match.ask("POST", "/undo", 1)) == (403, "host_only")
    answer = match.ask("POST", "/undo", "host" if strict else 1)
    assert answer.json()["log"][-1].endswith("after something was revealed.")
    assert match.view(0)["can_undo"] is not strict, "seat 0 has seen the next hand too"


def test_m25_several_people_play_strictly_unless_they_say_that_they_share_a_device(client):
    alone, shared = Seated(client, seats=[{}, {"bot": "random"}]), Seated(client, strict=False)
    assert [each.view(0)["strict"] for each in (Seated(client), alone, shared)] == [
        True,
        False,
        False,
    ]
    file = {"file": shared.ask("GET", "/export", "host").content}
    opened = [
        client.post("/v1/matches/import", files=file, data=said) for said in ({}, {"strict": False})
    ]
    assert [answer.json()["table"]["strict"] for answer in opened] == [True, False]


def with_a_host_who_plays(client, game="fairy-tale", people=3, **more):
    match = Seated(client, game, seats=[{}] * people, host_seats=[0], seed=None, **more)
    for seat in range(1, people):
        match.tokens[f"link {seat}"] = match.tokens[seat]
        match.tokens[seat] = match.ask("POST", "/seat", seat).json()["token"]
    return match


def test_m25_a_host_who_plays_sees_no_other_hand_and_opens_no_link_unseen(client):
    match = with_a_host_who_plays(client)
    move = match.view(1)["moves"][0]["move"]
    assert match.view("host", seat=0)["moves"]
    for refused in (
        match.ask("GET", "", "host", params={"seat": 1}),
        match.ask("GET", "/log", "host", params={"seat": 1}),
        match.ask("GET", "/export", "host"),
        match.move("host", move, seat=1),
        match.ask("GET", "", "link 1"),
    ):
        assert code(refused) == (403, "wrong_token")
    match.ask("POST", "/seat", "link 1").raise_for_status()
    assert [seat["opened"] for seat in match.view(2)["seats"]] == [0, 2, 1]
    assert "Another device" in match.view(1)["error"]["message"]
    seeded = {"game": "fairy-tale", "seats": [{}, {}], "host_seats": [0], "seed": 1}
    assert code(client.post("/v1/matches", json=seeded)) == (400, "bad_options")


def test_m25_a_host_who_plays_takes_back_anothers_pick_only_if_all_agree(app, client):
    match = with_a_host_who_plays(client)

    def answer(who, agreed):
        return match.ask("POST", "/consent", who, json={"agreed": agreed})

    match.move(1)
    asked = match.ask("POST", "/undo", "host").json()
    assert (asked["plea"]["waits_for"], asked["to_move"]) == ([1, 2], [0, 2])
    assert [answer(who, True).status_code for who in ("host", 0, None)] == [403] * 3
    assert answer(1, False).json()["plea"] is None
    assert code(answer(2, True)) == (409, "stale_step")
    match.ask("POST", "/undo", "host")
    assert answer(1, True).json()["to_move"] == [0, 2]
    with organizer(create_app(app.state.data)) as match.client:
        assert answer(2, True).json()["to_move"] == [0, 1, 2]


def test_m25_a_host_who_plays_ends_a_round_early_only_with_consent(client):
    race = with_a_host_who_plays(client, "magic-fold", 2, mode="table")
    race.move(0, {"type": "reveal"})
    race.move(0, {"type": "claim", "token": 4})
    assert race.move("host", {"type": "time_up"}, seat=0).json()["view"]["phase"] == "fold"
    agreed = race.ask("POST", "/consent", 1, json={"agreed": True})
    assert agreed.json()["view"]["phase"] == "check"


def test_m25_a_host_who_named_no_seat_is_held_to_the_one_that_they_play(client):
    match = Seated(client, seats=[{}, {}, {}])
    match.move("host", match.view(0)["moves"][0]["move"], seat=0)
    match.move(1)
    assert match.ask("POST", "/undo", "host").json()["plea"]["waits_for"] == [1, 2]
    assert code(match.ask("GET", "/export", "host")) == (403, "wrong_token")


def test_m25_a_seat_cannot_scan_squares_by_undo(client):
    match = Seated(client, "fantastic-beasts", seats=[{}, {}], options={"first": 0}, strict=True)
    for _ in ("the roll", "the square"):
        match.move(0)
        assert code(match.ask("POST", "/undo", 0)) == (403, "host_only")


@pytest.fixture
def later(monkeypatch):
    """Let seconds pass on the server's clock."""
    real = store.seconds_since
    return lambda seconds: monkeypatch.setattr(store, "seconds_since", lambda t: real(t) + seconds)


def test_m25_a_seat_cannot_cut_a_strict_race_short(client, later):
    match = Seated(client, "magic-fold", seats=[{}, {}], mode="table", strict=True)
    match.move(0, {"type": "reveal"})
    assert code(match.move(0, {"type": "redeal"})) == (403, "host_only")
    assert match.move(0, {"type": "claim", "token": 4, "seconds": 500}).json()["clock"] < 20
    for kind in ("time_up", "last_round"):
        assert code(match.move(0, {"type": kind})) == (403, "host_only")
    assert match.view(0)["moves"] == []
    assert match.move(0, {"type": "wait", "seconds": 9999}).json()["view"]["phase"] == "fold"
    later(31)
    assert code(match.move(1, {"type": "claim", "token": 1, "seconds": 1})) == (400, "illegal_move")
    assert match.move(0, {"type": "time_up"}).json()["view"]["phase"] == "check"
    assert match.move("host", {"type": "last_round"}, seat=0).status_code == 200


def test_the_sand_runs_on_through_an_undo(client):
    match = Seated(client, "magic-fold", seats=[{}, {}, {}], mode="table", strict=False)
    match.move(0, {"type": "reveal"})
    match.move(0, {"type": "claim", "token": 4, "seconds": 5})
    match.move(1, {"type": "claim", "token": 3})
    time.sleep(0.3)
    table = match.ask("POST", "/undo", 1).json()
    assert table["clock"] >= 5.3


def test_a_fixed_deal_is_shown_to_nobody(client):
    options = {"stacks": [[3, 2, 1, 0]]}
    match = Seated(client, "magic-fold", seats=[{}, {}], mode="table", options=options)
    assert "stacks" not in match.ask("GET", "", "host").text


def test_an_exported_match_goes_on_from_its_file(client):
    match = Seated(client, strict=True)
    match.move(0)
    match.ask("POST", "/undo", "host")
    match.move(1)
    file = match.ask("GET", "/export", "host").content
    opened = client.post("/v1/matches/import", files={"file": ("tale.json", file)}).json()
    assert opened["id"] != match.created["id"]
    assert opened["seats"][0]["url"].endswith(opened["seats"][0]["token"])
    for field in ("view", "log", "strict", "to_move"):
        assert opened["table"][field] == match.view("host")[field]


def test_an_imported_race_finds_its_carpet(client):
    file = Seated(client, "magic-fold", seats=[{}, {}]).ask("GET", "/export", "host").content
    opened = client.post("/v1/matches/import", files={"file": ("race.json", file)})
    assert opened.json()["carpet"] == own_carpet().name


@pytest.mark.parametrize(
    ("file", "refusal"),
    [
        (b"", (400, "not_a_match")),
        (b'{"format": "magicfold-match"}', (400, "damaged_match")),
        (b'{"format": "magicfold-match", "version": 9}', (400, "newer_version")),
        (b" " * 8_000_001, (413, "too_large")),
    ],
    ids=["empty", "damaged", "newer", "large"],
)
def test_a_file_that_is_no_match_is_refused(client, file, refusal):
    assert code(client.post("/v1/matches/import", files={"file": ("x.json", file)})) == refusal
