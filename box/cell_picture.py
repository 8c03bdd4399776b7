"""One picture of one cell of a carpet."""

import io
from functools import cached_property
from typing import TYPE_CHECKING, Self

from magicfold.errors import LimitError, StorageError
from magicfold.words import tr

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_SIDE = 1024
PRINT_SIDE = 720  # 300 dpi on the largest cell of a printed sheet, 60 mm
_PRINT_QUALITY = 80
_QUALITIES = (92, 85, 75, 65, 50, 35, 20)


class CellPicture:
    """A straightened, square picture of cell number `cell`, from enrollment photo number `photo`.

    It is held as the JPEG that a carpet file stores, and decoded on first use. So a carpet loads
    quickly, and has exactly the same pixels before and after it is saved.
    """

    cell: int
    photo: int
    jpeg: bytes

    def __init__(self, cell: int, photo: int, image_rgb: "NDArray[np.uint8]") -> None:
        side = len(image_rgb)
        if image_rgb.shape != (side, side, 3) or image_rgb.dtype != "uint8" or side > MAX_SIDE:
            raise ValueError(f"a cell picture is a uint8 RGB square of at most {MAX_SIDE} pixels")
        self.cell, self.photo, self.jpeg = int(cell), int(photo), _encode(image_rgb, _QUALITIES[0])

    @classmethod
    def from_jpeg(cls, cell: int, photo: int, jpeg: bytes) -> Self:
        picture = cls.__new__(cls)
        picture.cell, picture.photo, picture.jpeg = cell, photo, jpeg
        return picture

    @cached_property
    def image_rgb(self) -> "NDArray[np.uint8]":
        """(side, side, 3), read-only."""
        import numpy as np
        from PIL.JpegImagePlugin import JpegImageFile

        try:
            image = JpegImageFile(io.BytesIO(self.jpeg))
            if image.width == image.height <= MAX_SIDE:
                return np.asarray(image.convert("RGB"))
        except (OSError, SyntaxError, ValueError):
            pass
        raise StorageError(
            tr(
                "The carpet's picture of cell {cell} is damaged. Enroll the carpet again.",
                cell=self.cell,
            ),
            code="damaged_carpet",
        )

    def within(self, size: int) -> Self:
        """The same picture in at most `size` bytes."""
        if len(self.jpeg) <= size:
            return self
        for quality in _QUALITIES[1:]:
            if len(jpeg := _encode(self.image_rgb, quality)) <= size:
                return self.from_jpeg(self.cell, self.photo, jpeg)
        raise LimitError(
            tr("These pictures do not fit in a carpet file. Enroll from fewer photos."),
            code="carpet_too_large",
        )

    def reduced(self, share: float) -> Self:
        """The picture with its side cut to this share, and compressed to suit print."""
        import numpy as np
        from PIL import Image

        side = max(1, round(len(self.image_rgb) * share))
        image = Image.fromarray(self.image_rgb).resize((side, side), Image.Resampling.LANCZOS)
        return self.from_jpeg(self.cell, self.photo, _encode(np.asarray(image), _PRINT_QUALITY))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CellPicture):
            return NotImplemented
        return (self.cell, self.photo, self.jpeg) == (other.cell, other.photo, other.jpeg)

    def __hash__(self) -> int:
        return hash((self.cell, self.photo, self.jpeg))

    def __repr__(self) -> str:
        return f"<CellPicture of cell {self.cell} from photo {self.photo}>"


def _encode(image_rgb: "NDArray[np.uint8]", quality: int) -> bytes:
    from PIL import Image

    jpeg = io.BytesIO()
    Image.fromarray(image_rgb).save(jpeg, "JPEG", quality=quality, subsampling=0, optimize=True)
    return jpeg.getvalue()
