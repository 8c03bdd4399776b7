import os
import subprocess
import sys

import numpy as np
import pytest

from magicfold.errors import NotFoundError
from magicfold.models import loader
from magicfold.vision.live import frames


def statuses(result):
    return {check["name"]: check["status"] for check in result.json["checks"]}


def test_a_sound_installation_passes_and_is_left_untouched(cli, tmp_path):
    result = cli("doctor", "--no-camera", "--data", tmp_path / "new", "--json")
    assert (result.code, result.json["ok"]) == (0, True)
    assert {statuses(result)[name] for name in ("opencv", "models", "data", "carpet")} == {"ok"}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("frame", "status"), [(np.zeros((48, 64, 3)), "ok"), (None, "note")])
def test_a_missing_camera_is_only_a_note(cli, monkeypatch, frame, status):
    def camera(number):
        assert number == 2
        if frame is None:
            raise NotFoundError("Camera 2 does not open.")
        yield 0.0, frame

    monkeypatch.setattr(frames, "frames", camera)
    result = cli("doctor", "--camera", 2, "--json")
    assert (result.code, statuses(result)["camera"]) == (0, status)


def test_a_damaged_model_is_a_problem(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "FOLDER", tmp_path)
    loader._session.cache_clear()
    result = cli("doctor", "--no-camera")
    assert result.code == 1
    assert "missing or damaged" in result.out


def test_a_damaged_database_or_an_unusable_folder_is_a_problem(cli, data_dir):
    (data_dir / "magicfold.sqlite").write_bytes(b"not a database" * 100)
    for folder in (data_dir, data_dir / "magicfold.sqlite" / "below"):
        result = cli("doctor", "--no-camera", "--data", folder, "--json")
        assert (result.code, statuses(result)["data"]) == (1, "problem")


@pytest.mark.parametrize(
    ("code", "exit_code"),
    [
        ("sys.argv[1:] = ['doctor', '--no-camera']; main()", 1),
        ("sys.argv[1:] = ['read', 'photo.jpg']; main()", 2),
        ("import magicfold; magicfold.judge", 1),
    ],
)
def test_a_missing_system_library_names_the_package_to_install(tmp_path, code, exit_code):
    failure = "libGL.so.1: cannot open shared object file: No such file or directory"
    (tmp_path / "cv2.py").write_text(f"raise ImportError({failure!r})")
    done = subprocess.run(
        [sys.executable, "-c", f"import sys; from magicfold.api.cli.main import main; {code}"],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == exit_code
    assert "sudo apt install libgl1 libglib2.0-0" in done.stdout + done.stderr
