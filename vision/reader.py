"""The reader: a picture in; a grid of icons, or a retake, out."""

from magicfold.art.carpet import Carpet
from magicfold.models.pixels import Array
from magicfold.reading import Reading
from magicfold.vision.locate.cloths import locate
from magicfold.vision.photo.pyramid import Pyramid
from magicfold.vision.verify.decision import Thresholds, verify
from magicfold.vision.verify.evidence import gather


def read(image_rgb: Array, carpet: Carpet) -> Reading:
    """Read an upright uint8 RGB picture. The card plays no part, so it cannot bias the reading."""
    photo = Pyramid(image_rgb)
    return verify(gather(photo, locate(photo), carpet), carpet.layout, Thresholds())
