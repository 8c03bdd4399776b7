"""Fails unless the wheel holds exactly the files of the source folders: WHEEL PROJECT_FOLDER

A subpackage or data file that pyproject.toml omits works in an editable install, and is silently
absent from the wheel.
"""

import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile


def main(wheel: Path, project: Path) -> str | None:
    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    expected = {
        f"{package.replace('.', '/')}/{path.relative_to(project / folder).as_posix()}"
        for package, folder in settings["tool"]["setuptools"]["package-dir"].items()
        for path in (project / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    faults = [f"Missing from the wheel: {name}" for name in sorted(expected - shipped)]
    faults += [f"Only in the wheel: {name}" for name in sorted(shipped - expected)]
    print(f"{wheel.name}: {len(shipped)} files, {wheel.stat().st_size / 1e6:.1f} MB")
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
