"""The track, from the starting line (space 0) to the Sky Palace."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from magicfold.games.data_file import Data, DataFault, require_unique
from magicfold.words import tr


class Shortcut(Data):
    start: int
    end: int


class Track(Data):
    stand_in: bool = False
    palace: Annotated[int, Field(ge=5, le=120)]
    rainbow_cloud: int
    cobra_spaces: tuple[int, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    columns: Annotated[int, Field(ge=2, le=12)] = 6
    """How many spaces are drawn side by side."""

    @model_validator(mode="after")
    def _check_spaces(self) -> Self:
        between = tr(
            "it must lie between the starting line (0) and the palace ({palace})",
            palace=self.palace,
        )
        if not 0 < self.rainbow_cloud < self.palace:
            raise DataFault(("rainbow_cloud",), between)
        for index, space in enumerate(self.cobra_spaces):
            if not 0 < space < self.palace:
                raise DataFault(("cobra_spaces", index), between)
            if space in self.cobra_spaces[:index]:
                raise DataFault(
                    ("cobra_spaces", index), tr("space {space} is listed twice", space=space)
                )
        require_unique([shortcut.start for shortcut in self.shortcuts], "shortcuts", "start")
        for index, shortcut in enumerate(self.shortcuts):
            if not 0 < shortcut.start < self.palace:
                raise DataFault(("shortcuts", index, "start"), between)
            if shortcut.start in self.cobra_spaces:
                raise DataFault(("shortcuts", index, "start"), tr("a cobra lies on that space"))
            if not shortcut.start < shortcut.end <= self.palace:
                raise DataFault(
                    ("shortcuts", index, "end"),
                    tr("a shortcut leads forward, at most to the palace"),
                )
        return self

    @property
    def rows(self) -> int:
        return self.palace // self.columns + 1

    def place(self, space: int) -> tuple[int, int]:
        """The column, and the row from the bottom, at which a space is drawn. The path winds."""
        row, along = divmod(space, self.columns)
        return (self.columns - 1 - along if row % 2 else along), row

    def to_json(self) -> dict[str, Any]:
        places = [list(self.place(space)) for space in range(self.palace + 1)]
        return self.model_dump(mode="json") | {"rows": self.rows, "places": places}
