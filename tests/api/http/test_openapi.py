"""The OpenAPI document is a promise. After a deliberate change, write the pinned copy again:

python tests/api/http/test_openapi.py
"""

import json
import re
import tempfile
from pathlib import Path

import pytest

from magicfold.api.http.app import create_app

PINNED = Path(__file__).with_name("openapi.json")
# Wording may improve freely. Titles, and how a file is marked, vary with FastAPI's version.
NOT_PROMISED = {"title", "summary", "description", "examples", "tags", "contentMediaType"}
NAMES_WITHIN = {"properties", "schemas", "paths"}


def promise(node, *, holds_names=False):
    if isinstance(node, list):
        return [promise(item) for item in node]
    if not isinstance(node, dict):
        return node
    if holds_names:
        return {name: promise(value) for name, value in node.items()}
    if "contentMediaType" in node:
        node = node | {"format": "binary"}
    return {
        key: promise(value, holds_names=key in NAMES_WITHIN)
        for key, value in node.items()
        if key not in NOT_PROMISED and (key, value) != ("additionalProperties", True)
    }


def flattened(document):
    """One entry for each route and each schema, so that a difference names its place."""
    promised = promise(document)
    routes = {
        f"{method.upper()} {path}": operation
        for path, methods in promised["paths"].items()
        for method, operation in methods.items()
    }
    return dict(sorted((routes | promised["components"]["schemas"]).items()))


def operations(document):
    return [(path, one) for path, methods in document["paths"].items() for one in methods.values()]


def test_the_document_is_the_pinned_one(client):
    served = flattened(client.get("/openapi.json").json())
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    changed = sorted(name for name in served | pinned if served.get(name) != pinned.get(name))
    assert not changed, "If this is meant, run: python tests/api/http/test_openapi.py"


def test_every_route_is_described_and_has_the_one_error_shape(client):
    listed = operations(client.get("/openapi.json").json())
    assert len({operation["operationId"] for _, operation in listed}) == len(listed)
    for path, operation in listed:
        assert operation.get("description"), path
        errors = {status for status in operation["responses"] if status[0] in "45"}
        assert errors == {"4XX", "5XX"}, path


def test_no_json_answer_is_documented_as_bytes(client):
    for path, operation in operations(client.get("/openapi.json").json()):
        for answer in operation["responses"].values():
            schema = answer.get("content", {}).get("application/json", {}).get("schema", {})
            assert schema.get("format") != "binary", path


@pytest.mark.slow
def test_no_two_schemas_share_a_name(client):
    """FastAPI would name both after their modules, and so rename a type in generated clients."""
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert [name for name in schemas if "__" in name] == []


def test_every_write_takes_an_idempotency_key(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            names = [parameter["name"] for parameter in operation.get("parameters", ())]
            assert names.count("Idempotency-Key") == (method != "get"), path


def test_every_answer_says_what_it_holds(client):
    """A route that returns a bare `Response` is documented as JSON of no shape, or as nothing."""
    for path, operation in operations(client.get("/openapi.json").json()):
        for status, answer in operation["responses"].items():
            schemas = [kind["schema"] for kind in answer.get("content", {}).values()]
            assert status == "204" or (schemas and all(schemas)), path


def test_every_group_of_routes_is_in_the_manual(client, root):
    """The manual leads to each group. `/docs` has the single routes."""
    manual = "".join(page.read_text(encoding="utf-8") for page in (root / "docs").glob("*.md"))
    groups = {"/".join(path.split("/")[:3]) for path in client.get("/openapi.json").json()["paths"]}
    assert sorted(group for group in groups if not re.search(rf"{group}[`/]", manual)) == []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(folder)
        app.state.log.close()
    lines = [
        f"{json.dumps(name)}: {json.dumps(entry, sort_keys=True)}"
        for name, entry in flattened(app.openapi()).items()
    ]
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"Wrote {PINNED}")
