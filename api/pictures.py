"""Pictures of lessons, cards and carpets, in a carpet's own art."""

from typing import Literal

from magicfold.api.library.carpets import CarpetRef, DataDir, open_carpet_or_layout
from magicfold.art.artwork.cell_art import SIDE, CellArt, cell_art
from magicfold.art.artwork.fold_diagrams import lesson_panels, lesson_sheet
from magicfold.art.artwork.tiles import entry_tiles
from magicfold.art.drawing.shapes import Drawing, place
from magicfold.art.drawing.svg import to_png, to_svg
from magicfold.art.sheets.carpet import fabric
from magicfold.box.carpet import Carpet
from magicfold.card import Card, Entry
from magicfold.errors import MagicfoldError
from magicfold.fold import Lesson
from magicfold.icon import Icon
from magicfold.layout import Layout
from magicfold.own_layout import notice_for
from magicfold.words import tr

PictureFormat = Literal["svg", "png"]

_PIXELS_A_UNIT = 2.5
_CELL_ON_SCREEN = 90  # pixels


def lesson_picture(
    lesson: Lesson,
    carpet: CarpetRef | Layout = None,
    *,
    format: PictureFormat = "svg",
    step: int | None = None,
    title: str = "",
    data: DataDir = None,
) -> bytes:
    """A whole lesson on one sheet, or one step of it: they count from 0, up to the result."""
    art = _art_for(lesson, carpet, data)
    if step is None:
        note = notice_for(art.layout) or ""
        return _file(lesson_sheet(lesson, art, title=title, note=note), format)
    if not 0 <= step <= len(lesson.steps):
        raise MagicfoldError(
            tr(
                "This lesson has the pictures 0 to {number}, not {step}.",
                number=len(lesson.steps),
                step=step,
            ),
            code="bad_step",
        )
    return _file(lesson_panels(lesson, art)[step], format)


def lesson_pictures(
    lesson: Lesson,
    carpet: CarpetRef | Layout = None,
    *,
    format: PictureFormat = "svg",
    data: DataDir = None,
) -> list[bytes]:
    """A picture of each step of a lesson, then one of the result."""
    return [_file(panel, format) for panel in lesson_panels(lesson, _art_for(lesson, carpet, data))]


def entry_picture(carpet: CarpetRef | Layout, entry: Entry | Icon | str) -> tuple[bytes, str]:
    """The square picture that a printed card shows for one entry, and its media type."""
    source = open_carpet_or_layout(carpet)
    art = cell_art(source)
    chosen = art.layout.card([entry]).entries[0]
    if isinstance(source, Carpet) and not source.is_own and chosen.icon in art.layout.icons:
        return source.picture(chosen.icon).jpeg, "image/jpeg"
    return to_svg(Drawing(SIDE, SIDE, (art.entry(chosen),), str(chosen))).encode(), "image/svg+xml"


def carpet_picture(carpet: Carpet | Layout) -> bytes:
    """The carpet's front, as an SVG."""
    return to_svg(fabric(cell_art(carpet), "front", _CELL_ON_SCREEN)).encode()


def card_picture(card: Card, carpet: Carpet | Layout) -> bytes:
    """The entries of a card in the shape that they ask for, as an SVG."""
    art = cell_art(carpet)
    tiles, width, height = entry_tiles(art.layout.card(card), art)
    scale = _CELL_ON_SCREEN / 20
    parts = (place(tiles, scale, scale, scale),)
    return to_svg(Drawing((width + 2) * scale, (height + 2) * scale, parts, str(card))).encode()


def _art_for(lesson: Lesson, carpet: CarpetRef | Layout, data: DataDir) -> CellArt:
    art = cell_art(open_carpet_or_layout(carpet, data=data))
    icons = dict(enumerate(art.layout.icons))
    views = [*(step.before for step in lesson.steps), lesson.result]
    if any(icons.get(layer.cell) != layer.icon for view in views for row in view for layer in row):
        raise MagicfoldError(
            tr("This lesson is for another layout. Name the carpet that it was solved on."),
            code="other_layout",
        )
    return art


def _file(drawing: Drawing, format: PictureFormat) -> bytes:
    if format == "svg":
        return to_svg(drawing).encode()
    if format == "png":
        return to_png(drawing, width=round(drawing.width * _PIXELS_A_UNIT))
    raise MagicfoldError(
        tr('A picture is "svg" or "png", not "{format}".', format=format), code="bad_format"
    )
