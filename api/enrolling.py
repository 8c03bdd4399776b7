"""Teaching magicfold a carpet from photos of it."""

import os
from collections.abc import Callable, Mapping, Sequence

from magicfold.api.library.carpets import CarpetRef, open_carpet
from magicfold.box.carpet import Carpet
from magicfold.errors import LimitError, MagicfoldError
from magicfold.layout import Layout
from magicfold.vision.enroll import enrollment, more_light
from magicfold.vision.enroll import survey as surveying
from magicfold.vision.enroll.enrollment import Enrollment
from magicfold.vision.enroll.flat import flat_cells
from magicfold.vision.enroll.survey import Survey
from magicfold.vision.photo.decode import Photo, decode
from magicfold.words import tr

MAX_PHOTOS = 8
_LONG_SIDE, _PRINT_LONG_SIDE = 1200, 3000  # pixels: for the reader's pictures, and for print


def _label(photo: Photo, number: int, count: int) -> str:
    if isinstance(photo, str | os.PathLike):
        return f'"{os.fspath(photo)}"'
    return tr("the photo") if count == 1 else tr("photo {number}", number=number)


def survey(photo: Photo) -> Survey:
    """Group the cells of a flat carpet by color and symbol, ready for `enroll(symbols=...)`."""
    return surveying.survey(
        flat_cells(decode(photo, long_side=_LONG_SIDE), [], _label(photo, 1, 1))
    )


def enroll(
    photos: Photo | Sequence[Photo],
    *,
    layout: Layout | str | os.PathLike[str] | None = None,
    symbols: Sequence[str] | None = None,
    colors: Sequence[str] | None = None,
    orientation: str | None = None,
    name: str = "carpet",
    upright: int | Mapping[str, int] | None = None,
) -> Enrollment:
    """Enroll a carpet from a photo or scan of it lying flat, and any further photos.

    The names come from `layout`, a `Layout` or a layout file; or from `symbols` and `colors`,
    in the order that `survey` numbers them. `orientation` settles an `AmbiguousOrientation`.
    `upright` turns pictures clockwise from how they lie in the photo: by so many degrees, or as in
    `{"camel": 90}`.
    """
    several = isinstance(photos, Sequence) and not isinstance(photos, str | bytes | bytearray)
    listed: list[Photo] = list(photos) if several else [photos]  # type: ignore[arg-type, list-item]
    if not listed:
        raise MagicfoldError(tr("Enrollment needs a photo of the flat carpet."), code="no_photo")
    if len(listed) > MAX_PHOTOS:
        message = tr(
            "Enrollment takes at most {max_photos} photos, not {number}.",
            max_photos=MAX_PHOTOS,
            number=len(listed),
        )
        raise LimitError(message, code="too_many_photos")
    if (layout is None) == (symbols is None) or (layout is not None and colors):
        message = tr("Name the icons in one way: with a layout, or with a name for each symbol.")
        raise MagicfoldError(message, code="names_needed")
    if layout is None and orientation is not None:
        raise MagicfoldError(tr("An orientation needs a layout to turn."), code="bad_orientation")
    if not isinstance(layout, Layout | None):
        layout = Layout.load(layout)
    full_rgb = decode(listed[0], long_side=_PRINT_LONG_SIDE)
    return enrollment.enroll(
        [decode(photo, long_side=_LONG_SIDE) for photo in (full_rgb, *listed[1:])],
        [_label(photo, number, len(listed)) for number, photo in enumerate(listed, 1)],
        name=name,
        layout=layout,
        symbols=symbols or (),
        colors=colors,
        orientation=orientation,
        upright=upright,
        full_rgb=full_rgb,
    )


def add_photo(photo: Photo, *, carpet: CarpetRef = None) -> Enrollment:
    """The carpet with another photo of it lying flat, such as one in the room's own light.

    Nothing is named again, and its decks and printed cards keep working. Save the result.
    """
    old = open_carpet(carpet)
    if len({picture.photo for picture in old.pictures}) >= MAX_PHOTOS:
        message = tr(
            "A carpet holds at most {max_photos} photos. Enroll it again to start afresh.",
            max_photos=MAX_PHOTOS,
        )
        raise LimitError(message, code="too_many_photos")
    return more_light.add_photo(old, decode(photo, long_side=_LONG_SIDE), _label(photo, 1, 1))


def add_to_kept(photo: Photo, change: Callable[[Callable[[Carpet], Carpet]], Carpet]) -> Enrollment:
    """As `add_photo`, for the carpet that `change` opens and writes back."""
    warnings: list[str] = []

    def added(old: Carpet) -> Carpet:
        done = add_photo(photo, carpet=old)
        warnings.extend(done.warnings)
        return done.carpet

    return Enrollment(change(added), tuple(warnings))
