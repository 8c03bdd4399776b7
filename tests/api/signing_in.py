"""The organizer's token, which every server in the tests has, and a client that sends it."""

from fastapi.testclient import TestClient

from tests.conftest import TOKEN

SIGNED_IN = {"Authorization": f"Bearer {TOKEN}"}


def organizer(app, **options):
    return TestClient(
        app, base_url="http://localhost", client=("127.0.0.1", 50000), headers=SIGNED_IN, **options
    )
