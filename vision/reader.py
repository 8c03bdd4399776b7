"""The reader: a picture in; a grid of icons, or a retake, out."""

from magicfold.art.carpet import Carpet
from magicfold.models.pixels import Array
from magicfold.reading import Reading
from magicfold.vision.evidence import gather
from magicfold.vision.locate import locate
from magicfold.vision.pyramid import Pyramid
from magicfold.vision.verify import Thresholds, verify


def read(image_rgb: Array, carpet: Carpet) -> Reading:
    """Read an upright uint8 RGB picture. The card plays no part, so it cannot bias the reading."""
    photo = Pyramid(image_rgb)
    return verify(gather(photo, locate(photo), carpet), carpet.layout, Thresholds())
