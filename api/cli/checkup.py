"""Checks that an installation is fit for use: the models, camera, data folder and extras."""

import os
import platform
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from magicfold.api.library.carpets import open_carpet, saved_carpets
from magicfold.errors import MagicfoldError, StorageError
from magicfold.files.storage import cache_dir, data_dir
from magicfold.system_libraries import explain_import_error
from magicfold.words import tr, trn

Status = Literal["ok", "note", "problem"]

# Each extra: the module that shows it is installed, and what it is for.
_EXTRAS = {
    "heic": ("pillow_heif", tr("iPhone photos")),
    "pettingzoo": ("pettingzoo", tr("the games as PettingZoo environments")),
    "train": ("torch", tr("training the models again")),
}
_PRINTING_MODULES = ("reportlab", "resvg_py", "segno", "uharfbuzz", "zxingcpp")


@dataclass(frozen=True)
class Finding:
    """A `problem` stops part of the product from working. A `note` is about something optional."""

    name: str
    status: Status
    detail: str


def checkup(*, data: Path | None = None, camera: int | None = 0) -> list[Finding]:
    """Run every check. Nothing is changed, and with `camera` None no camera is opened."""
    folder = data or data_dir()
    findings = [
        _run("magicfold", _versions),
        _run("opencv", _opencv),
        _run("models", _models),
        _run("printing", _printing),
        _run("data", lambda: _data(folder)),
        _run("carpet", lambda: _carpets(folder)),
        _run("cache", lambda: _writable(cache_dir()), failure="note"),
    ]
    if camera is not None:
        findings.append(_run("camera", lambda: _camera(camera), failure="note"))
    return findings + [_extra(name, *about) for name, about in _EXTRAS.items()]


def _run(name: str, check: Callable[[], str], *, failure: Status = "problem") -> Finding:
    try:
        return Finding(name, "ok", check())
    except MagicfoldError as error:
        return Finding(name, failure, error.message)
    except ImportError as error:
        advice = explain_import_error(error) or tr("{error}. Install magicfold again.", error=error)
        return Finding(name, failure, str(advice))


def _versions() -> str:
    return tr(
        "{version}, on Python {python}, {system}",
        version=version("magicfold"),
        python=platform.python_version(),
        system=platform.system(),
    )


def _opencv() -> str:
    return tr("version {version}", version=import_module("cv2").__version__)


def _models() -> str:
    import numpy as np

    from magicfold.models import loader

    for name in loader.NAMES:
        loader._session(name)
    loader.locate(np.zeros((64, 64, 3), np.uint8))
    return tr(
        "all {count} load, and the locator runs (version {version})",
        count=len(loader.NAMES),
        version=loader.model_version(),
    )


def _printing() -> str:
    for module in _PRINTING_MODULES:
        import_module(module)
    return tr("the libraries for PDFs, pictures and QR codes load")


def _writable(folder: Path) -> str:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(bytes(4096))
    except OSError as error:
        raise StorageError(
            tr("Cannot write in {folder}: {strerror}.", folder=folder, strerror=error.strerror)
        ) from None
    if nearest == folder:
        return tr("{folder} can be written", folder=folder)
    return tr("{folder} will be made when needed", folder=folder)


def _data(folder: Path) -> str:
    detail = _writable(folder)
    for database in folder.glob("*.sqlite"):
        try:
            address = f"{database.resolve().as_uri()}?mode=ro"
            with closing(sqlite3.connect(address, uri=True)) as connection:
                (answer,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.Error as error:
            answer = str(error)
        if answer != "ok":
            raise StorageError(
                tr(
                    "{database} is damaged ({answer}). Restore it from a copy.",
                    database=database,
                    answer=answer,
                )
            )
        detail = tr("{detail}, and {database} is sound", detail=detail, database=database.name)
    return detail


def _carpets(folder: Path) -> str:
    default = open_carpet(data=folder)
    name = tr("magicfold's own, not the retail one") if default.is_own else f'"{default.name}"'
    return trn(
        "the default is {name}; {count} saved carpet",
        "the default is {name}; {count} saved carpets",
        len(saved_carpets(data=folder)),
        name=name,
    )


def _camera(number: int) -> str:
    from magicfold.vision.live.frames import frames

    try:
        with closing(frames(number)) as stream:
            _, image_rgb = next(stream)
    except MagicfoldError:
        raise MagicfoldError(
            tr("Camera {number} gives no picture. Only `magicfold watch` needs one.", number=number)
        ) from None
    height, width = image_rgb.shape[:2]
    return tr(
        "camera {number} gives {width}×{height} pictures", number=number, width=width, height=height
    )


def _extra(name: str, module: str, purpose: str) -> Finding:
    if find_spec(module):
        return Finding(name, "ok", tr("installed, for {purpose}", purpose=purpose))
    advice = tr(
        'Not installed. For {purpose}, run pip install ".[{extra}]" in the project\'s folder.',
        purpose=purpose,
        extra=name,
    )
    return Finding(name, "note", advice)
