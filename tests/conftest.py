"""Fixtures for all tests: private data and cache folders, the command line, and shared photos."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.register_profile("fuzz", settings.get_profile("seeded"), max_examples=3000)
settings.load_profile("seeded")

# As the program does: these libraries' threads gain nothing, and take cores from the other worker.
for setting in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(setting, "1")

os.environ["LANGUAGE"] = "en"

ROOT = Path(__file__).resolve().parent.parent
TOKEN = "token-of-the-tests"


@pytest.fixture(scope="session", autouse=True)
def _session_folders(tmp_path_factory):
    """Keeps even session-wide fixtures out of the user's own folders. The cache is shared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAGICFOLD_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("MAGICFOLD_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("MAGICFOLD_TOKEN", TOKEN)
        patch.setenv("BROWSER", "true")  # A program that does nothing, for `serve` to open.
        yield


@pytest.fixture(autouse=True)
def data_dir(_session_folders, tmp_path_factory, monkeypatch):
    """The default data folder: empty, and this test's own."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("MAGICFOLD_DATA", str(folder))
    return folder


@pytest.fixture
def cache_dir(tmp_path_factory, monkeypatch):
    """An empty cache folder, for tests of caching."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("MAGICFOLD_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def root():
    """The project's folder."""
    return ROOT


@pytest.fixture(scope="session")
def formats():
    """The folder with a sample of each stored format, which every version must open."""
    return ROOT / "tests" / "formats"


@pytest.fixture(scope="session")
def shared():
    """Test photos that are kept beside the project, not in it."""
    folder = ROOT.parent / "shared"
    if not (folder / "photos").is_dir():
        pytest.skip("../shared is not here")
    return folder


@pytest.fixture(scope="session")
def missing():
    """Skip a test for want of a tool. `.ci/run` installs them all, so in CI the test fails."""
    return lambda tool: (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {tool}")


@dataclass(frozen=True)
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `magicfold` in this process, in `tmp_path`: `cli("faces", "--json").json`."""
    from magicfold.api.cli.main import run

    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test of the page drives a browser, and so is slow."""
    for item in items:
        if ROOT / "tests" / "api" / "web" in item.path.parents:
            item.add_marker("browser")
            item.add_marker("slow")
