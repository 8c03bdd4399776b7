"""The import rule of docs/architecture.md."""

import ast
import os
import subprocess
import sys
import tomllib
from graphlib import CycleError, TopologicalSorter

import pytest

FOLDERS = [
    "core",
    "solver",
    "games",
    "art",
    "box",
    "models",
    "datasets",
    "vision",
    "tournament",
    "api",
]
IMAGES = {
    "cv2",
    "PIL",
    "pillow_heif",
    "skimage",
    "onnxruntime",
    "reportlab",
    "resvg_py",
    "zxingcpp",
}
HTTP = {"fastapi", "starlette", "uvicorn", "httpx", "http"}
FORBIDDEN = {
    "core": IMAGES | HTTP,
    "solver": IMAGES | HTTP,
    "games": IMAGES | HTTP,
    "tournament": IMAGES | HTTP | {"magicfold.art", "magicfold.vision"},
    "art": {"cv2"},
}


def imports_of(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def fault(path, imported):
    """Why the file at this path may not import this, or None."""
    folder, is_training = path.split("/")[0], path.startswith("models/training/")
    top, _, rest = imported.partition(".")
    below = rest.partition(".")[0]
    target = below if below in FOLDERS else "core"
    if top in FOLDERS or not top:
        return "is not imported by its full name"
    if {top, f"{top}.{below}"} & FORBIDDEN.get(folder, set()):
        return f"is none of {folder}'s business"
    if not is_training and (top == "torch" or imported.startswith("magicfold.models.training")):
        return "is for training only"
    is_exempt = path == "core/__init__.py" or (is_training and target in ("datasets", "vision"))
    if top == "magicfold" and FOLDERS.index(target) > FOLDERS.index(folder) and not is_exempt:
        return "lies in a later folder"
    return None


def test_a_folder_imports_only_from_those_above_it(root):
    faults = [
        f"{path}: {imported} {why}"
        for folder in FOLDERS
        for file in (root / folder).rglob("*.py")
        for imported in imports_of(file.read_bytes())
        if (why := fault(path := file.relative_to(root).as_posix(), imported))
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("solver/x.py", "def f():\n    from magicfold.games import bots"),
        ("core/x.py", "from magicfold import solver"),
        ("art/x.py", "import cv2"),
        ("tournament/x.py", "from magicfold.vision.photo.decode import strip"),
        ("api/x.py", "from magicfold.models import training"),
        ("api/x.py", "import solver"),
        ("api/x.py", "from . import solving"),
    ],
)
def test_the_rule_catches_a_breach(path, source):
    assert all(fault(path, imported) for imported in imports_of(source))


def circles(sources):
    """The import circles among modules, given as {name: source}. Imports for types count too."""
    graph = {
        module: {
            name if name in sources else name.rpartition(".")[0] for name in imports_of(source)
        }
        for module, source in sources.items()
    }
    found = []
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            found.append(" -> ".join(circle))
            graph[circle[0]].remove(circle[1])
        else:
            return found


def test_no_modules_import_each_other_in_a_circle(root):
    sources = {
        ".".join(("magicfold", *file.relative_to(root).with_suffix("").parts))
        .replace("magicfold.core", "magicfold")
        .removesuffix(".__init__"): file.read_bytes()
        for folder in FOLDERS
        for file in (root / folder).rglob("*.py")
    }
    del sources["magicfold"]  # It only lists the public names.
    assert circles(sources) == []


def test_a_circle_is_found_however_it_is_imported():
    sources = {
        "m.a": "from m import b",
        "m.b": "def f():\n    from m.c import g",
        "m.c": "if TYPE_CHECKING:\n    import m.a",
        "m.d": "import m.a",
    }
    (circle,) = circles(sources)
    assert set(circle.split(" -> ")) == {"m.a", "m.b", "m.c"}


def test_every_subpackage_is_listed_for_the_wheel(root):
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    found = {
        ".".join(("magicfold", *file.parent.relative_to(root).parts)).replace(".core", "")
        for folder in FOLDERS
        for file in (root / folder).rglob("*.py")
    }
    assert found == set(settings["tool"]["setuptools"]["packages"])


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


def test_only_the_loader_imports_onnx_runtime(root):
    importers = {
        file.relative_to(root).as_posix()
        for folder in (*FOLDERS, "benchmarks", "tests")
        for file in (root / folder).rglob("*.py")
        if any(name.startswith("onnxruntime") for name in imports_of(file.read_bytes()))
    }
    assert importers == {"models/loader.py"}


def test_onnx_runtime_loads_with_its_telemetry_off():
    script = """
import os, sys

def before_loading(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(before_loading)
from magicfold.api.checkup import checkup
checkup(camera=None)
"""
    environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert done.stdout == "1\n", done.stderr
