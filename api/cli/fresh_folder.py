"""Where a command's pictures go when the user names no folder."""

import itertools
import os
from pathlib import Path


def fresh_folder(name: str) -> Path:
    """`name`, or `name-2` and so on: the first that does not exist, so that nothing is replaced."""
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return Path(next(each for each in names if not os.path.lexists(each)))
