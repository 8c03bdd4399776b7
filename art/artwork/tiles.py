"""A card's entries as square tiles, for lists, lessons and the page."""

from magicfold.art.artwork.cell_art import SIDE, CellArt, name_tag
from magicfold.art.artwork.palette import INK
from magicfold.art.drawing.shapes import Group, Part, Shape, group, place, rect
from magicfold.card import Card

_ENTRY_SIDES = {1: 36.0, 2: 24.6, 3: 16.4, 4: 20.2}
_ENTRY_GAP = 1.8


def entry_tiles(card: Card, art: CellArt, *, pale: bool = False) -> tuple[Group, float, float]:
    """The entries in the shape of the face that they ask for, and its width and height."""
    rows, columns = card.shape
    side, tile = _ENTRY_SIDES[len(card.entries)], rect(0, 0, SIDE, SIDE, 6)
    tiles = []
    for index, entry in enumerate(card.entries):
        picture: list[Part] = [
            group(art.entry(entry, pale=pale), clip=tile),
            Shape(tile, None, INK, 30 / side),
        ]
        if entry.color and art.enrolled and not pale and not entry.symbol:
            picture.append(name_tag(entry.color))
        row, column = divmod(index, columns)
        x, y = column * (side + _ENTRY_GAP), row * (side + _ENTRY_GAP)
        tiles.append(place(group(*picture), x, y, side / SIDE))
    pitch = side + _ENTRY_GAP
    return group(*tiles), columns * pitch - _ENTRY_GAP, rows * pitch - _ENTRY_GAP
