import pytest

from magicfold.api.http.app import create_app
from tests.api.signing_in import organizer


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "data")


@pytest.fixture
def client(app):
    """The organizer's client, with a data folder of its own."""
    with organizer(app) as client:
        yield client
