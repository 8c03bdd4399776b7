import pytest

from magicfold.icon import Icon
from magicfold.layout import Layout


@pytest.fixture(scope="session")
def numbered():
    """Makes a layout in which cell 7 is the only `c3 s7`."""

    def make(rows, columns, *, two_sided=False):
        def side(first):
            numbers = [range(first + y * columns, first + (y + 1) * columns) for y in range(rows)]
            return [[Icon(f"c{n % 4}", f"s{n}") for n in row] for row in numbers]

        return Layout(side(0), side(rows * columns) if two_sided else None)

    return make
