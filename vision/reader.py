"""The reader: a picture in; a grid of icons, or a retake, out.

The card plays no part, so it cannot bias a reading.
"""

from collections.abc import Sequence

from magicfold.box.carpet import Carpet
from magicfold.card import MAX_ENTRIES
from magicfold.layout import Layout
from magicfold.models.pixels import Array
from magicfold.reading import Reading
from magicfold.vision.identify.gallery import gallery_of
from magicfold.vision.locate.cloths import Located, locate, locate_all
from magicfold.vision.photo.decode import Photo, decode
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.decision import Risks, verify
from magicfold.vision.verify.second_look import examine

TABLE_LONG_SIDE = 1600  # pixels; a cell of 3% of the frame's width then has the identifier's 48


def read(image_rgb: Array, carpet: Carpet) -> Reading:
    """Read the fold in the middle of an upright uint8 RGB picture."""
    return read_on(image_rgb, [carpet])[1]


def read_on(image_rgb: Array, carpets: Sequence[Carpet]) -> tuple[int, Reading]:
    """Which of the carpets the fold is of, and its reading. The cloth is located once."""
    photo = Pyramid(image_rgb)
    return _read_cloth(photo, locate(photo), carpets)


def read_table(photo: Photo, carpet: Carpet) -> list[Reading]:
    """A reading for each fold on a table, from the top. A flat carpet is nobody's claim."""
    image_rgb = decode(photo, long_side=TABLE_LONG_SIDE)
    return [reading for _, reading in read_table_on(image_rgb, [carpet])]


def read_table_on(image_rgb: Array, carpets: Sequence[Carpet]) -> list[tuple[int, Reading]]:
    """As `read_table` for an upright picture, with each fold's place among the carpets."""
    table = Pyramid(image_rgb)
    folds = [
        _read_cloth(table, cloth, carpets)
        for cloth in locate_all(table)
        if cloth.grid and not any(_is_flat(cloth.grid.shape, each.layout) for each in carpets)
    ]
    folds = [fold for fold in folds if fold[1].reason_code not in ("no_carpet", "card_only")]
    return sorted(folds, key=lambda fold: fold[1].grid[0][0].corners_xy[0][::-1])


def _is_flat(shape: tuple[int, int], layout: Layout) -> bool:
    """Over half of the cloth's cells show, since the frame may cut off some of a flat carpet."""
    return shape[0] * shape[1] > max(layout.rows * layout.columns / 2, MAX_ENTRIES)


def _read_cloth(photo: Pyramid, cloth: Located, carpets: Sequence[Carpet]) -> tuple[int, Reading]:
    tried = []
    for place, carpet in enumerate(carpets):
        layout = carpet.layout
        evidence = examine(photo, cloth, gallery_of(carpet), max(layout.rows, layout.columns))
        reading = verify(evidence, layout, Risks())
        if reading.status == "ok" or cloth.grid is None:
            return place, reading
        tried.append((place, reading))
    return min(tried, key=lambda each: _doubt(each[1]))


def _doubt(reading: Reading) -> tuple[bool, bool, int]:
    """Of two printings of one design, the wrong one tends to leave cells unsure."""
    unsure = sum(not cell.sure for row in reading.grid for cell in row)
    return reading.reason_code == "unknown_carpet", not reading.shape_certain, unsure
