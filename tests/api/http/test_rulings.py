import io
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import numpy as np
import pytest
import segno
from PIL import Image

from magicfold import card_code
from magicfold.api.http.app import create_app
from magicfold.api.http.limits import Limits
from magicfold.api.library.carpets import save_carpet
from magicfold.box.carpet import Carpet, CellPicture
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.models.loader import model_version
from tests.api.signing_in import organizer

RULINGS = "/v1/events/cup/rulings"
GPS, MAKE = 0x8825, 0x010F


def jpeg(image, **options):
    image.save(file := io.BytesIO(), "JPEG", quality=92, **options)
    return file.getvalue()


@pytest.fixture(scope="module")
def scene():
    return photograph(own_carpet(), seed=2, kind="studio", shape=(1, 2))


@pytest.fixture(scope="module")
def photo(scene):
    exif = Image.Exif()
    exif[MAKE] = "A phone maker"
    exif[GPS] = {1: "N", 2: (48.0, 51.0, 30.0)}
    return jpeg(Image.fromarray(scene.image_rgb), exif=exif)


@pytest.fixture
def card(scene):
    return ", ".join(map(str, scene.face.icons))


@pytest.fixture
def absent(scene):
    """Icons that share neither color nor symbol with the face."""
    taken = {name for icon in scene.face.icons for name in (icon.color, icon.symbol)}
    return [str(i) for i in own_carpet().layout.icons if not {i.color, i.symbol} & taken]


@pytest.fixture(autouse=True)
def _cup(client):
    client.post("/v1/events", json={"name": "Cup", "players": list("abcdefgh"), "seed": 1})
    client.post("/v1/events/cup/rounds", json={}).raise_for_status()


def rule(client, photo=None, key="", **fields):
    files = {"photo": photo} if photo else None
    answer = client.post(
        RULINGS, data={"table": 1, **fields}, files=files, headers={"Idempotency-Key": key}
    )
    return answer.json()


def amend(client, ruling, **changes):
    return client.post(f"{RULINGS}/{ruling['id']}/amendments", json=changes).json()


def test_a_ruling_keeps_its_photo_reading_card_model_judge_and_time(client, photo, card, scene):
    ruling = client.get(f"{RULINGS}/{rule(client, photo, card=card, djinn=2)['id']}").json()
    (word,) = ruling["words"]
    assert (word["verdict"], word["card"], word["djinn"]) == ("match", card, 2)
    assert (word["model"], word["judge"]) == (model_version(), "Organizer")
    assert word["time"].endswith("+00:00")
    read = {cell["candidates"][0] for row in word["details"]["reading"]["grid"] for cell in row}
    assert read == set(map(str, scene.face.icons))
    stored = client.get(f"{RULINGS}/{ruling['id']}/photo").content
    assert GPS in Image.open(io.BytesIO(photo)).getexif()
    assert dict(Image.open(io.BytesIO(stored)).getexif()) == {}
    assert b"phone maker" not in stored


def test_saved_cards_are_offered_nearest_first_and_none_is_chosen(client, photo, card, absent):
    first = card.split(", ")[0]
    deck = [f"{absent[0]}, {absent[1]}", first, f"{first}, {absent[0]}", "?, ?", card]
    client.post("/v1/events/cup/cards", json={"cards": deck, "carpet": 2}).raise_for_status()
    ruling = rule(client, photo)
    assert ruling["cards"] == [card, "?, ?", deck[2], deck[0], first]
    assert (ruling["words"][0]["verdict"], ruling["words"][0]["card"]) == ("retake", None)
    assert amend(client, ruling, card=card)["words"][-1]["verdict"] == "match"


def test_a_card_tapped_in_once_joins_the_deck_once(client, photo, card):
    amend(client, rule(client, photo), card=card)
    rule(client, photo, card=", ".join(card.split(", ")[::-1]).upper())
    assert client.get("/v1/events/cup").json()["deck"] == [card]


def test_a_correction_takes_out_a_card_that_only_slips_had_brought(client, absent):
    def deck():
        return client.get("/v1/events/cup").json()["deck"]

    typed, slip, right = absent[:3]
    client.post("/v1/events/cup/cards", json={"cards": [typed], "carpet": 2}).raise_for_status()
    first, *others = (rule(client, face=right, card=card) for card in (typed, slip, slip))
    amend(client, first, card=right)
    amend(client, others[0], card=right)
    assert deck() == [typed, slip, right]
    amend(client, others[1], card=right)
    assert deck() == [typed, right]
    entry = client.get("/v1/events/cup").json()["version"]
    client.post("/v1/events/cup/undo", json={"entry": entry}).raise_for_status()
    assert deck() == [typed, slip, right]


def test_a_printed_cards_qr_code_names_the_card_unless_switched_off(client, scene, card):
    layout, image = own_carpet().layout, Image.fromarray(scene.image_rgb)
    code = segno.make_qr(card_code.encode(layout.card(card), layout))
    modules = np.array(list(code.matrix_iter(scale=4)), np.uint8)
    image.paste(Image.fromarray(255 - 255 * modules), (8, 8))
    assert rule(client, jpeg(image))["words"][0]["verdict"] == "match"
    client.patch("/v1/events/cup", json={"settings": {"qr_cards": False}})
    assert rule(client, jpeg(image))["words"][0]["details"]["reason_code"] == "no_card"


def test_a_correction_or_overrule_needs_a_reason_and_can_be_undone(client, photo, card, absent):
    ruling = rule(client, photo, card=card, djinn=0)
    for change in ({"taps": {0: absent[0]}}, {"verdict": "no_match"}, {"face": absent[0]}):
        assert amend(client, ruling, **change, why=" ")["error"]["code"] == "reason_needed"
    amend(client, ruling, taps={0: absent[0]}, why="Misread")
    amend(client, ruling, djinn=1)
    words = amend(client, ruling, verdict="no_match", why="Touched")["words"]
    assert [(word["verdict"], word["djinn_used"], word["why"]) for word in words] == [
        ("match", 0, ""),
        ("no_match", 0, "Misread"),
        ("match", 1, ""),
        ("no_match", 0, "Touched"),
    ]
    assert amend(client, ruling, djinn=2)["error"]["code"] == "reason_needed"
    client.post("/v1/events/cup/undo", json={})
    assert client.get(f"{RULINGS}/{ruling['id']}").json()["words"] == words[:3]


def test_every_attempt_is_kept_and_a_retake_can_be_tapped_in(client, card):
    ruling = rule(client, jpeg(Image.new("RGB", (640, 480), "tan")), card=card)
    assert ruling["words"][0]["verdict"] == "retake"
    word = amend(client, ruling, face=card)["words"][-1]
    assert (word["by"], word["verdict"]) == ("face", "match")
    assert amend(client, ruling, card="?")["words"][-1]["verdict"] == "no_match"


def test_a_whole_event_needs_no_camera_and_no_carpet(client):
    client.delete("/v1/events/cup/carpets/2").raise_for_status()
    word = rule(client, verdict="match", djinn_used=1)["words"][0]
    assert (word["by"], word["verdict"], word["djinn_used"]) == ("eye", "match", 1)


def test_a_photo_sent_twice_is_one_ruling(client, photo, card):
    assert rule(client, photo, "key", card=card) == rule(client, photo, "key", card=card)
    assert len(client.get(RULINGS).json()) == 1


def test_a_photo_is_tried_on_each_of_the_events_carpets(app, client, photo, card):
    rng, own = np.random.default_rng(0), own_carpet()
    patches = [
        rng.integers(0, 256, (4, 4, 3), np.uint8).repeat(48, 0).repeat(48, 1) for _ in range(16)
    ]
    pictures = tuple(CellPicture(cell, 0, patch) for cell, patch in enumerate(patches))
    save_carpet(Carpet("patches", own.layout, pictures), "patches", data=app.state.data)
    client.post("/v1/events/cup/carpets", json={"name": "patches"}).raise_for_status()
    client.delete("/v1/events/cup/carpets/2")
    ruling = rule(client, photo, card=card)
    assert ruling["words"][0]["verdict"] == "retake"
    added = client.post("/v1/events/cup/carpets", json={"name": "magicfold"}).json()["entry"]
    word = amend(client, ruling)["words"][-1]
    assert (word["verdict"], word["carpet"]) == ("match", added)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"photo": b"not a photo"}, "not_an_image"),
        ({}, "nothing_to_judge"),
        ({"verdict": "match", "table": 9}, "table_not_found"),
        ({"verdict": "match", "djinn_used": 4}, "bad_djinn"),
        ({"verdict": "match", "carpet": 1}, "carpet_not_found"),
        ({"face": "red camel"}, "no_card"),
    ],
)
def test_a_bad_ruling_is_refused_and_not_kept(client, fields, code):
    assert rule(client, **fields)["error"]["code"] == code
    assert client.get(RULINGS).json() == []


def test_overload_gets_a_503_with_retry_after(tmp_path, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr("magicfold.api.events.rulings.check_djinn", lambda _: release.wait(60))
    with organizer(create_app(tmp_path / "busy", limits=Limits(workers=1, queue=1))) as client:
        client.post("/v1/events", json={"name": "Cup"})
        with ThreadPoolExecutor(3) as pool:
            sent = [pool.submit(client.post, RULINGS, data={"verdict": "match"}) for _ in range(3)]
            refusal = next(as_completed(sent)).result()
            release.set()
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "2")
        assert len(client.get(RULINGS).json()) == 2
