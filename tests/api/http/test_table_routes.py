"""Cards that name themselves, whole tables, kept readings and live frames, on rendered photos."""

import io
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import magicfold
from magicfold.api.events.labelled import export_labelled
from magicfold.api.http import watches
from magicfold.api.library.carpets import save_carpet
from magicfold.api.library.saved_decks import save_deck
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.designs.carpets import design
from magicfold.datasets.scenes.folds import scene
from magicfold.tournament.conduct.actor import EventActor
from magicfold.vision import reader
from magicfold.vision.cards import naming

CARPET = own_carpet()
SLIP = "?, ?, ?, ?"
RULINGS = "/v1/events/cup/rulings"


def key(card):
    return CARPET.layout.card(card).key


@pytest.fixture
def in_use(app, client, played):
    save_deck(app.state.log, played.deck, "Box", use=True)


@pytest.fixture
def unreadable_cards(monkeypatch):
    """As with card art that the camera knows only once it is taught."""
    monkeypatch.setattr(naming, "named", lambda found, *_: [seen for seen, _ in found])


@pytest.fixture
def cup(client):
    client.post("/v1/events", json={"name": "Cup", "players": list("abcd"), "seed": 1})
    client.post("/v1/events/cup/rounds", json={}).raise_for_status()


@pytest.fixture
def reads(monkeypatch):
    """A list that grows with each fold that is read."""
    counted, read = [], reader.read_fold
    monkeypatch.setattr(reader, "read_fold", lambda *given: counted.append(1) or read(*given))
    return counted


def post(client, path, photo, **fields):
    return client.post(path, files={"photo": photo}, data=fields).json()


def amend(client, ruling, **changes):
    return client.post(f"{RULINGS}/{ruling['id']}/amendments", json=changes).json()


def assert_each_fold_has_its_card(folds, claims):
    assert len(folds) == len(claims)
    for claim in claims:
        (fold,) = (f for f in folds if f["center_xy"] == pytest.approx(claim.center_xy, abs=0.04))
        assert (fold["verdict"], key(fold["card"])) == ("match", claim.card.key)


@pytest.mark.slow
def test_the_card_beside_a_fold_names_itself_by_the_deck_in_use(client, played, in_use):
    answer = post(client, "/v1/judge", played.fold)
    assert (answer["verdict"], answer["card"]) == ("match", played.card)
    assert (answer["card_source"], answer["clouds"]) == ("learned", 2)
    other = post(client, "/v1/judge", played.fold, card="?", find_card=True)
    assert (other["card"], other["card_in_photo"], other["card_source"]) == ("?", played.card, None)


def test_a_table_gets_the_same_verdicts_over_http_and_on_the_command_line(
    client, cli, tmp_path, played, in_use
):
    folds = post(client, "/v1/table", played.table)["folds"]
    assert_each_fold_has_its_card(folds, played.claims)
    (tmp_path / "round.jpg").write_bytes(played.table)
    played.deck.save(tmp_path / "box.deck")
    done = cli("table", "round.jpg", "--deck", "box.deck", "--overlay", "round.png", "--json")
    assert done.code == 0
    assert done.json["folds"] == [
        {k: v for k, v in f.items() if k != "card_picture"} for f in folds
    ]
    assert Image.open(tmp_path / "round.png").size == Image.open(tmp_path / "round.jpg").size


def test_a_table_with_no_fold_says_so(cli, tmp_path, blank_photo):
    (tmp_path / "bare.jpg").write_bytes(blank_photo)
    done = cli("table", "bare.jpg")
    assert (done.code, done.out.startswith("No folded carpet is in view.")) == (3, True)


@pytest.fixture(scope="module")
def second_photo(played):
    """The same fold and card, with other pixels."""
    photo = Image.open(io.BytesIO(played.fold))
    photo.rotate(180).point(lambda value: 0.9 * value).save(
        file := io.BytesIO(), "JPEG", quality=90
    )
    return file.getvalue()


def tap(client, photo, card, **more):
    """Whether the card is still provisional, once it is named in this photo."""
    picture = post(client, "/v1/judge", photo)["card_picture"]
    taught = client.post("/v1/deck/learn", json={"card": card, "picture": picture, **more})
    return taught.json()["provisional"]


def listed(client, name="Cards met in play"):
    cards = client.get("/v1/deck", params={"name": name}).json()["cards"]
    return {each["card"]: each["clouds"] for each in cards}


def test_a_tapped_card_names_itself_only_once_a_second_photo_agrees(
    client, played, second_photo, unreadable_cards
):
    assert tap(client, played.fold, played.card, clouds=3)
    assert tap(client, played.fold, played.card)
    assert (post(client, "/v1/judge", second_photo)["card"], listed(client)) == (None, {})
    assert not tap(client, second_photo, played.card)
    assert post(client, "/v1/judge", played.fold)["card"] == played.card
    assert listed(client) == {played.card: 3}
    for picture in ("not base64", "data:image/jpeg;base64,AAAA"):
        refusal = client.post("/v1/deck/learn", json={"card": "?", "picture": picture})
        assert refusal.status_code == 400


def test_a_correction_takes_the_wrong_card_out_of_the_deck(
    client, played, second_photo, unreadable_cards
):
    assert [tap(client, photo, SLIP) for photo in (played.fold, second_photo)] == [True, False]
    assert list(listed(client)) == [SLIP]
    assert post(client, "/v1/judge", played.fold)["clouds"] is None
    assert tap(client, second_photo, played.card)
    assert (post(client, "/v1/judge", played.fold)["card"], listed(client)) == (None, {})
    assert not tap(client, played.fold, played.card)
    assert list(listed(client)) == [played.card]


def test_a_slip_against_a_scanned_card_is_taken_back_whole(
    client, played, in_use, unreadable_cards
):
    before = listed(client, "Box")
    assert tap(client, played.fold, SLIP)
    assert post(client, "/v1/judge", played.fold)["card"] is None
    assert not tap(client, played.fold, played.card)
    assert listed(client, "Box") == before


def test_the_answer_says_whether_to_learn_the_card(client, fold_photo):
    reading = post(client, "/v1/read", fold_photo.jpeg)

    def teaching(**beside):
        asked = {"reading": reading, "card": "red, moon", "beside": {"has_picture": True, **beside}}
        answer = client.post("/v1/verdict", json=asked).json()
        return answer["teaching"], answer["card_disputed"]

    assert (teaching(asked=True), teaching()) == (("learn", False), ("offer", False))
    assert teaching(card_in_photo="moon, red") == (None, False)
    assert teaching(card_in_photo="moon, blue") == ("relearn", True)
    assert teaching(asked=True, has_picture=False) == (None, False)


def test_the_command_line_learns_only_when_told(
    cli, tmp_path, played, second_photo, unreadable_cards
):
    (tmp_path / "fold.jpg").write_bytes(played.fold)
    (tmp_path / "again.jpg").write_bytes(second_photo)
    assert cli("judge", "again.jpg", "--card", played.card).code == 0
    assert "has noted" in cli("judge", "fold.jpg", "--card", played.card, "--learn").err
    assert cli("judge", "fold.jpg").code == 3
    assert "now knows" in cli("judge", "again.jpg", "--card", played.card, "--learn").err
    assert f"The card in the photo: {played.card}" in cli("judge", "fold.jpg").out


def test_a_kept_reading_is_judged_as_its_photo_is(client, fold_photo, reads):
    first = post(client, "/v1/judge", fold_photo.jpeg, card=fold_photo.card)
    asked = {"reading": first["reading"], "card": fold_photo.card}
    again = client.post("/v1/verdict", json=asked).json()
    assert again.pop("center_xy") == pytest.approx(first.pop("center_xy"), abs=0.001)
    assert (again, len(reads)) == (first, 1)
    (cell, *others), *rows = first["reading"]["grid"]
    stranger = [[cell | {"candidates": ["pink whale"]}, *others], *rows]
    for grid in ([], [[cell], [cell, cell]], stranger):
        answer = client.post(
            "/v1/verdict", json=asked | {"reading": first["reading"] | {"grid": grid}}
        )
        assert answer.status_code in (400, 422)


def test_a_fold_of_another_saved_carpet_offers_that_carpet(data_dir, fold_photo):
    rng = np.random.default_rng(4)
    cloth = design(rng, ())
    flat = scene(rng, cloth, kind="scan", size=(700, 700)).image_rgb
    stranger = magicfold.enroll(flat, layout=cloth.layout).carpet
    save_carpet(CARPET, "Spare")
    verdict = magicfold.judge(fold_photo.jpeg, "?", carpet=stranger)
    assert (verdict.reason_code, verdict.other_carpet) == ("unknown_carpet", "Spare")


def test_a_ruling_reads_its_photo_once_and_learns_the_card_that_is_named(
    client, played, second_photo, cup, reads, unreadable_cards
):
    ruling = post(client, RULINGS, played.fold, table=1)
    amend(client, ruling, card=played.card)
    word = amend(client, ruling, djinn=1)["words"][-1]
    assert (word["verdict"], word["djinn"], len(reads)) == ("match", 1, 1)
    ruling = post(client, RULINGS, second_photo, table=1)
    assert ruling["words"][0]["card"] is None
    amend(client, ruling, card=played.card)
    details = post(client, RULINGS, played.fold, table=1)["words"][0]["details"]
    assert (details["verdict"], details["card_source"]) == ("match", "learned")


def test_another_card_than_the_camera_knew_is_learned_only_on_request(
    client, played, cup, in_use, unreadable_cards
):
    ruling = post(client, RULINGS, played.fold, table=1)
    assert amend(client, ruling, card=SLIP)["words"][-1]["details"]["card_disputed"]
    assert post(client, "/v1/judge", played.fold)["card"] == played.card
    amend(client, ruling, card=SLIP, learn=True)
    assert post(client, "/v1/judge", played.fold)["card"] is None


def test_an_events_retakes_are_counted_through_amendments(client, cup, blank_photo):
    first = post(client, RULINGS, blank_photo, table=1)["words"][0]["details"]
    assert not first["may_rule_miss"]
    ruling = post(client, RULINGS, blank_photo, table=1, retakes=first["retakes"])
    details = amend(client, ruling, card="red")["words"][-1]["details"]
    assert (details["retakes"], details["may_rule_miss"]) == (2, True)


def test_a_table_becomes_rulings_with_players_which_evaluate_can_score(
    app, client, tmp_path, played, cup, in_use
):
    rulings = post(client, f"{RULINGS}/table", played.table, table=1)
    assert_each_fold_has_its_card([r["words"][0]["details"] for r in rulings], played.claims)
    players = [amend(client, ruling, player=n)["player"] for n, ruling in enumerate(rulings, 1)]
    assert players == [1, 2, 3, 4]
    before, after = amend(client, rulings[3])["words"][-2:]
    assert sorted(after["details"]["face"]) == sorted(before["details"]["face"])

    amend(client, rulings[0], face="red camel", why="Misread")
    amend(client, rulings[1], verdict="no_match", why="Too late")
    made = export_labelled(EventActor(app.state.events, "cup"), tmp_path / "photos")
    assert (made.photos, made.left_out) == (3, 1)
    trials = magicfold.evaluate(made.folder).trials
    assert [(trial.label.kind, trial.outcome) for trial in trials] == [
        ("tapped-in", "wrong"),
        ("unchallenged", "right"),
        ("unchallenged", "right"),
    ]
    with pytest.raises(magicfold.ConflictError):
        export_labelled(EventActor(app.state.events, "cup"), made.folder)


def test_a_tables_fold_that_needs_djinn_has_no_verdict_until_they_are_said(client, played, cup):
    ruling = post(client, f"{RULINGS}/table", played.table, table=1)[0]
    cells = [cell for row in ruling["words"][0]["details"]["reading"]["grid"] for cell in row]
    *shown, last = (CARPET.layout.icon(cell["candidates"][0]) for cell in cells)
    absent = next(icon for icon in CARPET.layout.icons if icon not in (*shown, last))
    amend(client, ruling, card=", ".join(map(str, [*shown, absent])))
    word = amend(client, ruling, player=1)["words"][-1]
    assert (word["verdict"], word["details"]["reason_code"]) == ("retake", "djinn_not_said")
    assert "holds" not in word["reason"]
    said = [amend(client, ruling, djinn=held)["words"][-1]["verdict"] for held in (1, 0)]
    assert said == ["match", "no_match"]
    assert amend(client, ruling, card=word["card"])["words"][-1]["verdict"] == "no_match"


def test_a_player_has_one_fold_of_a_tables_photo_even_after_a_retake(client, played, cup):
    first, second, *_ = post(client, f"{RULINGS}/table", played.table, table=1)
    amend(client, first, player=1)
    retake = post(client, RULINGS, played.fold, table=1, player=1, retake_of=first["id"])
    apart = post(client, RULINGS, played.fold, table=1, player=1)
    amend(client, second, player=1)
    named = {ruling["id"] for ruling in client.get(RULINGS).json() if ruling["player"]}
    assert named == {second["id"], apart["id"]}
    amend(client, retake, player=1)
    assert client.get(f"{RULINGS}/{second['id']}").json()["player"] is None


@pytest.fixture
def film(client, monkeypatch):
    """Sends one frame again and again, five a second by the server's clock."""
    clock = iter(range(100))
    monkeypatch.setattr(watches, "time", SimpleNamespace(monotonic=lambda: next(clock) / 5))

    def send(path, frame, count, **fields):
        answers = [post(client, path, frame, **fields)]
        while len(answers) < count:
            answers.append(post(client, path, frame, watch=answers[-1]["watch"], **fields))
        return answers

    return send


def test_the_pages_camera_is_followed_by_the_same_watcher(film, played, in_use):
    answers = film("/v1/watch", played.fold, 5)
    assert [answer["status"] for answer in answers] == ["holding"] * 3 + ["called"] * 2
    assert [bool(answer["verdict"]) for answer in answers] == [False, False, False, True, False]
    assert answers[3]["verdict"]["card"] == played.card


def test_a_ruling_on_a_live_frame_rests_on_its_hold(client, film, fold_photo, cup, reads):
    assert film("/v1/events/cup/watch", fold_photo.jpeg, 4, card=fold_photo.card)[-1]["verdict"]
    ruling = post(client, RULINGS, fold_photo.jpeg, table=1, card=fold_photo.card)
    assert (ruling["words"][0]["verdict"], len(reads)) == ("match", 4)
