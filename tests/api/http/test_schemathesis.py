"""Generated requests to every route, in process: no 500, and every answer fits the document.

For a long run, add `--hypothesis-profile=fuzz`.
"""

import io
import json
import zlib
from contextlib import nullcontext
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from magicfold.api.http.app import create_app
from magicfold.api.http.limits import Limits
from tests.api.signing_in import SIGNED_IN, organizer

PINNED = json.loads(Path(__file__).with_name("openapi.json").read_text(encoding="utf-8"))
ROUTES = [name for name in PINNED if " /" in name]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# Sound requests for the largest kits and decks take seconds each, and have tests of their own.
CEILINGS = {"/v1/print": ("players", 4, 300), "/v1/cards": ("count", 30, 2000)}

schemathesis.serializer.alias("application/zip", "application/octet-stream")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    app = create_app(tmp_path_factory.mktemp("fuzz"), limits=Limits(burst=10**9))
    # Schemathesis starts and stops the app around each request, which would close its log.
    app.router.lifespan_context = lambda app: nullcontext()
    yield app
    app.state.log.close()


@pytest.fixture(scope="module")
def laptop(served):
    with organizer(served) as client:
        yield client


@pytest.fixture(scope="module")
def api_schema(served):
    schema = schemathesis.openapi.from_dict(served.openapi())
    schema.app = served
    return schema


@pytest.fixture
def real(laptop):
    """Values that exist, so that requests get further than a 404."""
    cup = {"name": "Cup", "players": list("ABCDE"), "seed": 1}
    event = laptop.post("/v1/events", json=cup).json()["id"]
    laptop.post(f"/v1/events/{event}/rounds", json={}).raise_for_status()
    claim = {"face": "red camel", "card": "red"}
    ruling = laptop.post(f"/v1/events/{event}/rulings", data=claim).json()["id"]
    race = {"game": "magic-fold", "mode": "table", "seats": [{}, {}], "seed": 1}
    match = laptop.post("/v1/matches", json=race).json()
    Image.new("RGB", (64, 48), "teal").save(photo := io.BytesIO(), "JPEG")
    return {
        "event": event,
        "ruling": ruling,
        "match_id": match["id"],
        "X-Seat-Token": match["host_token"],
        "photo": photo.getvalue(),
        "card": "red camel, ?",
        "face": "red camel, blue lamp",
    }


def ground(case, real):
    """Put real values into three requests of four, chosen by the request itself."""
    if case.path in CEILINGS and isinstance(case.body, dict):
        field, usual, most = CEILINGS[case.path]
        if isinstance(case.body.get(field), int | float) and usual < case.body[field] <= most:
            case.body[field] = usual
    if case.path == "/v1/carpets/design" and case.method == "POST":  # 4x4 is searched for seconds.
        case.body = {"size": "2x2", **case.body} if isinstance(case.body, dict) else {"size": "2x2"}
    draws_a_seed = case.path in ("/v1/events", "/v1/matches") and isinstance(case.body, dict)
    if draws_a_seed and case.body.get("seed") is None:
        case.body["seed"] = 1
    if zlib.crc32(ascii((case.path_parameters, case.query, case.body)).encode()) % 4 == 0:
        return
    if "match_id" in case.path:
        case.headers["X-Seat-Token"] = real["X-Seat-Token"]
    for part in (case.path_parameters, case.query, case.body):
        if not isinstance(part, dict):
            continue
        for name in part.keys() & real.keys():
            if name != "photo" or case.media_type == "multipart/form-data":
                part[name] = real[name]
        for name in ("carpet", "layout"):
            if part is not case.path_parameters and isinstance(part.get(name), str):
                del part[name]


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_no_request_breaks_the_server(route, api_schema, laptop, real):
    method, path = route.split()
    operation = api_schema[path][method]
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(max_examples=settings().max_examples // 12, suppress_health_check=list(HealthCheck))
    @given(cases)
    def send(case):
        ground(case, real)
        case.call_and_validate(
            base_url="http://localhost", headers=SIGNED_IN, checks=CHECKS, timeout=300
        )

    send()
