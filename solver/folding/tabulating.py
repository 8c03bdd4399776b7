"""Searches every size of cloth, and writes the file that `reach` reads. After changing a search:

python -m magicfold.solver.folding.tabulating
"""

import io
import zipfile
from itertools import product

from magicfold.files.layout_file import MAX_SIDE
from magicfold.files.storage import write_atomically
from magicfold.solver.folding import plain_folds, tucks
from magicfold.solver.folding.geometry import Shape, images
from magicfold.solver.folding.reach import SEARCHES, size_name

CLOTHS: list[Shape] = list(product(range(1, MAX_SIDE + 1), range(1, MAX_SIDE + 1)))


def searched(cloth: Shape) -> str:
    """All that this cloth can show, as the file holds it."""
    lines = []
    for shape, plain in plain_folds.search(cloth).items():
        known = {cells for face in plain for cells in images(cloth, face.cells, shape)}
        for cells, folds, layers, ways in (*plain, *tucks.search(cloth, shape, known)):
            kind = "tuck" if folds is None else "plain"
            lines.append(f"{size_name(shape)} {kind} {cells.hex()} {folds or 0} {layers} {ways}\n")
    return "".join(lines)


def main() -> None:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for cloth in CLOTHS:
            undated = zipfile.ZipInfo(size_name(cloth))
            archive.writestr(undated, searched(cloth), zipfile.ZIP_DEFLATED, compresslevel=9)
    write_atomically(SEARCHES, packed.getvalue(), overwrite=True)


if __name__ == "__main__":
    main()
