"""Marks each secret, asks every route and export for it as every role, and looks for the marks."""

import io
import itertools
import re
import zipfile
from typing import get_args

import pypdfium2
import pytest
from fastapi.testclient import TestClient
from PIL import Image

from magicfold.api.events.exports import ExportName
from magicfold.api.http.access.roles import AUDIENCES
from magicfold.api.http.app import create_app
from magicfold.api.http.limits import Limits
from magicfold.box.own_carpet import own_carpet
from magicfold.solver.decks.difficulty import grade
from magicfold.tournament.conduct.actor import EventActor
from magicfold.tournament.rounds import dealer
from tests.api.signing_in import SIGNED_IN, TOKEN

CUP, TRIAL = "/v1/events/cup", "/v1/events/trial"
DEAL_SEED = 987654321
# An event's deck has the cards of its deal, but not in their order.
DECK = re.compile(r'"deck": ?\[\s*"[^]]*]')
TRIAL_CARD = "yellow, yellow, ?, ?"


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "data", limits=Limits(burst=100_000))


def readable(answer):
    """All that an answer says, with what is packed in a PDF or a zip file."""
    content = answer.content
    if content.startswith(b"%PDF"):
        pages = pypdfium2.PdfDocument(content)
        text = " ".join(page.get_textpage().get_text_range() for page in pages)
        return text + " a photo" * (b"DCTDecode" in content)
    if content.startswith(b"PK"):
        packed = zipfile.ZipFile(io.BytesIO(content))
        content = b" ".join(map(packed.read, packed.namelist()))
    return " a photo" if content.startswith(b"\xff\xd8") else content.decode(errors="replace")


class Hall:
    """`marks` names each secret's traces, and `blanks` has what may stand in a route's path."""

    def __init__(self, app):
        self.client = TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1))
        self.readers = {"organizer": SIGNED_IN, "nobody": {}}
        self.marks = {"the organizer's token": [TOKEN], "links": [], "the deck": ["a whole deck"]}
        for role in ("judge", "spectator", "guest"):
            token = self.do("/v1/access/links", role=role)["token"]
            self.readers[role] = {"Authorization": f"Bearer {token}"}
            self.marks["links"].append(token)
        self.blanks = {"event": ["cup"], "season": ["league"], "game": ["magic-fold"]}
        self.blanks |= {"name": get_args(ExportName), "carpet": [2], "match_id": []}

    def do(self, path, by="organizer", headers=None, form=None, files=None, **body):
        headers = self.readers[by] | (headers or {})
        sent = {"data": form, "files": files} if form else {"json": body}
        answer = self.client.post(path, headers=headers, **sent)
        assert answer.is_success, answer.text
        return answer.json()

    def rule(self, event, card, **origin):
        """A fold with its photo, which is overruled and then appealed."""
        Image.new("RGB", (640, 480), "teal").save(photo := io.BytesIO(), "JPEG")
        form = {"card": card, "verdict": "match", **origin}
        ruling = self.do(f"{event}/rulings", "judge", form=form, files={"photo": photo.getvalue()})
        path = f"{event}/rulings/{ruling['id']}/amendments"
        self.do(path, "judge", verdict="no_match", why="Reason-of-the-judge")
        self.blanks["ruling"] = [ruling["id"]]
        self.marks |= {"the photo": [ruling["photo"], " a photo"], "reasons": ["Reason-of-the"]}
        return ruling["id"]

    def seen_by(self, reader):
        """The names of the secrets that some route gives away to a reader."""
        seen = set()
        for method, route in map(str.split, AUDIENCES):
            if method != "GET" and reader == "organizer":
                continue
            values = [self.blanks.get(blank, [1]) for blank in re.findall(r"\{(\w+)\}", route)]
            for chosen in itertools.product(*values):
                path = re.sub(r"\{\w+\}", "{}", route).format(*chosen)
                answer = self.client.request(method, path, headers=self.readers[reader])
                assert answer.status_code < 500, path
                said = DECK.sub("a whole deck", readable(answer)) + str(answer.headers)
                seen |= {
                    name for name, marks in self.marks.items() if any(m in said for m in marks)
                }
        return seen


@pytest.fixture
def hall(app):
    hall = Hall(app)
    with hall.client:
        hall.do("/v1/seasons", name="League")
        yield hall


@pytest.mark.slow
def test_a_deal_reaches_judges_when_it_starts_and_spectators_when_the_round_is_over(app, hall):
    layout = own_carpet().layout
    spells = [grade(layout, layout.card(f"{icon}, ?, ?, ?")) for icon in layout.icons[:8]]
    hall.marks |= {"the deal": list(map(str, spells)), "the seed": [str(DEAL_SEED)]}
    hall.do("/v1/events", name="Cup", players=list("abcdefgh"), settings={"tables": 1})
    hall.do("/v1/seasons/league/events", event="cup")
    dealer.choose_deck(EventActor(app.state.events, "cup"), "Deck", 2, spells, seed=DEAL_SEED)
    hall.do(f"{CUP}/rounds")
    race = hall.do(f"{CUP}/table-races", round=1, table=1)
    host = {"X-Seat-Token": race["host_token"]}
    hall.do(f"/v1/matches/{race['id']}/moves", headers=host, seat=0, move={"type": "reveal"})
    hall.blanks["match_id"] = [race["id"]]
    hall.marks["seats"] = [race["host_token"], *(seat["token"] for seat in race["seats"])]
    assert hall.seen_by("judge") == {"the deck"}

    hall.do(f"{CUP}/deal/hands")
    tables = hall.client.get(CUP, headers=SIGNED_IN).json()["rounds"][0]["tables"]
    assert [table["sitting"] for table in tables] == [1, 2]
    hall.do(f"{CUP}/cards", "judge", cards=[str(spells[1])], carpet=2)
    hall.do(f"{CUP}/undo", "judge")
    ruling = hall.rule(CUP, str(spells[0]), table=1, player=tables[0]["players"][0])
    appeal = hall.do(f"{CUP}/appeals", "judge", ruling=ruling, why="Reason-of-the-player")["entry"]
    hall.do(f"{CUP}/appeals/{appeal}/decision", upheld=True, why="Reason-of-the-organizer")
    hall.blanks["appeal"] = [appeal]
    hall.marks["the event"] = ["Cup"]
    of_the_round = {"the event", "the deck", "the deal", "the photo", "reasons"}
    assert hall.seen_by("organizer") == of_the_round | {"the seed", "links"}
    assert hall.seen_by("judge") == of_the_round
    assert hall.seen_by("spectator") == {"the event"}
    assert hall.seen_by("guest") == hall.seen_by("nobody") == set()

    for table in tables:
        places = [{"player": n, "place": place} for place, n in enumerate(table["players"], 1)]
        hall.do(f"{CUP}/results", round=1, table=table["number"], places=places)
    assert hall.seen_by("spectator") == of_the_round


@pytest.mark.slow
def test_a_time_trials_cards_reach_spectators_when_it_is_closed(hall):
    hall.do("/v1/events", name="Trial", players=["a", "b"])
    hall.do(f"{TRIAL}/trial", cards=[TRIAL_CARD])
    hall.rule(TRIAL, TRIAL_CARD)
    hall.blanks["event"], hall.marks["the cards"] = ["trial"], [TRIAL_CARD]
    assert hall.seen_by("spectator") == set()
    hall.do(f"{TRIAL}/trial/close")
    assert hall.seen_by("spectator") == {"the deck", "the cards", "the photo", "reasons"}
