"""Builds `dist/magicfold`, a folder that starts with a double click and needs no Python.

    python desktop/build.py

It is for the system that it is built on. It is made in a new environment, so it holds only what
magicfold declares, and is then tried as an owner would use it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from try_folder import try_folder

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
FOLDER = ROOT / "dist" / "magicfold"
_PYINSTALLER = "pyinstaller>=6.10,<7"
_OPTIONS = (
    *("--name", "magicfold", "--noconfirm", "--log-level", "WARN"),
    # These are imported by name, or read as files, where PyInstaller cannot see it.
    *("--collect-submodules", "magicfold", "--collect-data", "magicfold"),
    *("--collect-all", "chardet", "--collect-data", "fastapi_swagger"),
    *("--hidden-import", "fastapi_swagger", "--hidden-import", "resvg_py"),
    *("--recursive-copy-metadata", "magicfold"),  # which also brings every package's licence
    *("--exclude-module", "magicfold.models.training", "--exclude-module", "tkinter"),
)
_READ_ME = """\
Double-click "magicfold" in this folder. A window opens, and then the page in your browser.
Leave the window open while you play, and close it to stop.

The first time, your computer may warn of a program from an unknown maker:
  Windows: choose "More info", then "Run anyway".
  macOS: open System Settings, then Privacy & Security, and choose "Open Anyway".

Your carpets, decks and events are kept elsewhere, so a newer folder can replace this one.
"""


def build(scratch: Path) -> None:
    venv.create(scratch / "venv", with_pip=True)
    python = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    # From a copy, since setuptools would mix in what an earlier build left in the repository.
    unwanted = shutil.ignore_patterns(".*", "build", "dist", "runs", "*.egg-info")
    source = shutil.copytree(ROOT, scratch / "source", ignore=unwanted)
    install = ("install", "--quiet", "--prefer-binary", "--no-compile", source, _PYINSTALLER)
    subprocess.run([python, "-m", "pip", *install], check=True)
    icon = () if sys.platform == "linux" else ("--icon", ROOT / "api/web/icons/512.png")
    freeze = (*_OPTIONS, *icon, "--distpath", FOLDER.parent, HERE / "launcher.py")
    subprocess.run([python, "-m", "PyInstaller", *freeze], check=True, cwd=scratch)
    (FOLDER / "Read me.txt").write_text(_READ_ME, encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", FOLDER / "LICENSE.txt")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
    try_folder(FOLDER)
    print(f"Built and tried {FOLDER}")
