import pytest
from fastapi.testclient import TestClient

from magicfold.api.http.app import create_app


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "data")


@pytest.fixture
def client(app):
    """A client on the laptop itself, with a data folder of its own."""
    with TestClient(app, base_url="http://localhost", client=("127.0.0.1", 50000)) as client:
        yield client
