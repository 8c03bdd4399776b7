"""magicfold's own carpet, ready to be read with no enrollment."""

from functools import cache
from pathlib import Path

from magicfold.box.carpet import Carpet

OWN_NAME = "magicfold"
OWN_FILE = Path(__file__).parent / "data" / "own.carpet"


@cache
def own_carpet() -> Carpet:
    """The default carpet: camel, lamp, moon and palace on blue, purple, red and yellow."""
    return Carpet.load(OWN_FILE)
