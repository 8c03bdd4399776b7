"""The import rule of docs/architecture.md."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

FOLDERS = "core solver games art box models datasets vision tournament api".split()  # noqa: SIM905
BREACHES = {
    "solver/breach.py": "def f():\n    from magicfold.games import bots",
    "breach.py": "from magicfold.solver import proof",
    "art/breach.py": "import cv2",
    "games/breach.py": "import fastapi",
    "tournament/breach.py": "from magicfold.vision.photo.decode import strip",
    "api/breach.py": "from magicfold.models import training",
    "vision/breach.py": "import onnxruntime",
}
LINT = "from importlinter.cli import lint_imports; exit(lint_imports({!r}, no_cache=True))"
# Imports for types count too. A folder that is imported by its bare name shows as a stranger.
CIRCLES = f"""
import graphlib, grimp
graph = grimp.build_graph("magicfold", include_external_packages=True, cache_dir=None)
assert not graph.modules & set({FOLDERS})
imports = {{name: graph.find_modules_directly_imported_by(name) for name in graph.modules}}
graphlib.TopologicalSorter(imports).prepare()
"""


@pytest.fixture
def check(root, tmp_path):
    """Runs a script beside a copy of the source, laid out as it is installed, with added files."""

    def others(folder, names):
        return [n for n in names if n == "__pycache__" or ("." in n and not n.endswith(".py"))]

    package = tmp_path / "magicfold"
    for folder in FOLDERS:
        shutil.copytree(root / folder, package / folder.replace("core", ""), ignore=others)

    def run(script, added=()):
        for name, source in dict(added).items():
            (package / name).write_text(source, encoding="utf-8")
        command = [sys.executable, "-X", "utf8", "-c", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_a_folder_imports_only_from_those_below_it(root, check):
    done = check(LINT.format(str(root / ".importlinter")))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_the_rule_catches_each_breach(root, check):
    done = check(LINT.format(str(root / ".importlinter")), BREACHES)
    names = ["magicfold." + name.removesuffix(".py").replace("/", ".") for name in BREACHES]
    assert [name for name in names if f"{name} ->" not in done.stdout] == []


def test_no_modules_import_each_other_in_a_circle(check):
    done = check(CIRCLES)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_a_circle_is_found_however_it_is_imported(check):
    circle = {
        "a.py": "from magicfold import b",
        "b.py": "def f():\n    from magicfold.c import g",
        "c.py": "if TYPE_CHECKING:\n    import magicfold.a",
    }
    assert "CycleError" in check(CIRCLES, circle).stderr


def test_every_subpackage_is_listed_for_the_wheel(root):
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    found = {
        ".".join(("magicfold", *file.parent.relative_to(root).parts)).replace(".core", "")
        for folder in FOLDERS
        for file in (root / folder).rglob("*.py")
    }
    assert found == set(settings["tool"]["setuptools"]["packages"])


@pytest.mark.slow
def test_commands_that_read_no_photo_never_load_opencv(tmp_path):
    script = """
import sys
from magicfold.api.cli.main import COMMAND_NAMES, run

open("players.txt", "w").write("Ann\\nBo\\nCy\\nDi\\n")
for command in (
    ["check", "red camel", "--card", "red"],
    ["faces"],
    ["solve", "--card", "red camel, ?", "--picture", "lesson.svg"],
    ["cards", "--count", "4"],
    ["carpet", "list"],
    ["print", "track", "--out", "track.pdf"],
    ["simulate", "magic-fold", "--games", "1"],
    ["event", "new", "Cup", "--players", "players.txt"],
    *([name, "--help"] for name in COMMAND_NAMES),
):
    assert run(command) == 0, command
    assert not {"cv2", "onnxruntime"} & set(sys.modules), command
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_onnx_runtime_loads_with_its_telemetry_off():
    script = """
import os, sys

def before_loading(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(before_loading)
from magicfold.api.cli.checkup import checkup
checkup(camera=None)
"""
    environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert done.stdout == "1\n", done.stderr
